package dev.serai.camel;

import dev.serai.camel.pass.Backoff;
import dev.serai.camel.pass.Cause;
import dev.serai.camel.pass.KeyedQueue.Next;
import dev.serai.camel.pass.KeyedQueue.Work;
import dev.serai.camel.pass.MemberPort;
import dev.serai.camel.pass.MemberWaitException;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.PassResult;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.cluster.members.Directory;
import dev.serai.cluster.members.Roster;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.slf4j.LoggerFactory;

/** A {@code cluster:members} route, whose message means "bring this member up to date". */
final class MemberWatch extends Watch {
    private static final PassResult NOTHING = new PassResult(PassOutcome.WAITING, null, List.of());
    private static final Cause ANSWERED = Cause.of("the member answered");
    private static final Duration UNLOGGED = Duration.ofSeconds(10);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    /** Time for the route's next version to take the caches over, so that a reload lists nothing again. */
    private static final Duration HAND_OVER = Duration.ofMinutes(1);

    private final Directory directory;
    private final Selector selector;
    private final Map<Ref, Visits> visits = new ConcurrentHashMap<>();
    private final Consumer<String> listener = name -> queue.add(key(name), Cause.of("Member " + name + " changed"));

    /** What lasts from pass to pass over one connection. Only the key's worker touches it. */
    private static final class Visits {
        private final MemberPort port;
        private int failures;
        private long failingSince;
        private String error = "";

        Visits(MemberPort port) {
            this.port = port;
        }
    }

    MemberWatch(ClusterEndpoint endpoint, Processor processor) {
        super(endpoint, processor, endpoint.options().number(Option.WORKERS, 1, 256));
        this.directory = component.clusters().directory();
        this.selector = Selector.parse(endpoint.options().constant(Option.SELECTOR));
    }

    @Override
    protected void doStart() throws Exception {
        if (directory.settings().sources().isEmpty()) {
            LoggerFactory.getLogger(getRouteId())
                    .warn("The route gets no message, since without --fleet there are no members");
        }
        directory.addListener(listener);
        super.doStart();
    }

    @Override
    protected void doStop() throws Exception {
        directory.removeListener(listener);
        super.doStop();
        List<Visits> left = List.copyOf(visits.values());
        visits.clear();
        if (!left.isEmpty()) {
            CompletableFuture.delayedExecutor(HAND_OVER.toSeconds(), TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> left.forEach(each -> each.port.close()));
        }
    }

    @Override
    void sweep(Cause cause) {
        if (component.leading()) {
            directory.connect();
        }
        visits.keySet().forEach(key -> queue.add(key, cause));
        rerun(key -> true, cause);
    }

    @Override
    int rerun(Predicate<Ref> wanted, Cause cause) {
        List<Ref> keys = directory.served().stream()
                .map(member -> member.object().ref())
                .filter(wanted)
                .sorted()
                .toList();
        keys.forEach(key -> queue.add(key, cause));
        return keys.size();
    }

    @Override
    PassResult work(Work work) {
        Ref key = work.key();
        Directory.ReadyMember member = directory.served(key.name()).orElse(null);
        Visits known = visits.get(key);
        // The caches of a member that is merely unreachable go on from where they were once it is back.
        if (known != null
                && !directory.connection(key.name()).filter(known.port::leadsTo).isPresent()) {
            Objects.requireNonNull(visits.remove(key)).port.close();
        }
        if (member == null) {
            forget(key);
            Optional.ofNullable(visits.get(key)).ifPresent(left -> left.port.stopWaiting());
            return NOTHING;
        }
        Visits its = visits.computeIfAbsent(
                key,
                unused -> new Visits(new MemberPort(
                        member.cluster(),
                        member.install(),
                        () -> component.mayWrite()
                                && directory.served(key.name()).isPresent(),
                        () -> queue.add(key, ANSWERED))));
        return its.port.isBusy() ? NOTHING : visit(new Work(key, work.causes(), its.failures), member, its);
    }

    private PassResult visit(Work work, Directory.ReadyMember member, Visits its) {
        String[] caught = {""};
        PassResult result = pass(work, new Pass.Subject(Access.FLEET, member.object(), false), (pass, exchange) -> {
            pass.visit(its.port);
            try {
                return run(pass, exchange, member.object(), its.port);
            } finally {
                Throwable failure = pass.failure();
                caught[0] = failure == null ? "" : pass.trace().error(failure);
            }
        });
        if (result.outcome() == PassOutcome.WAITING || its.port.isWaiting()) {
            return NOTHING;
        }
        its.port.finish(result.outcome() == PassOutcome.DONE && result.failure() == null);
        if (result.outcome() != PassOutcome.SUPERSEDED) {
            tell(member, its, caught[0].isEmpty() ? errorOf(work.key()) : caught[0]);
        }
        return result;
    }

    /** Any failure brings a retry, even one that the route has caught, since a member's refusal may pass unannounced. */
    private boolean run(Pass pass, Exchange exchange, Resource member, MemberPort port) throws Exception {
        if (selector.matches(member)) {
            exchange.getMessage().setBody(member.toMap());
            Headers.name(exchange.getMessage(), member.ref());
            route(exchange);
        }
        try {
            if (!port.isWaiting()) {
                prune(pass, member.ref());
            }
        } catch (MemberWaitException e) {
            return false;
        }
        return pass.failure() != null;
    }

    private void tell(Directory.ReadyMember member, Visits its, String error) {
        String name = member.object().ref().name();
        if (its.failures == 0) {
            its.failingSince = System.nanoTime();
        }
        // A brief failure is routine, as while a new kind is not served yet.
        if (error.isEmpty()) {
            its.error = "";
        } else if (System.nanoTime() - its.failingSince > UNLOGGED.toNanos()
                && !error.equals(its.error)
                && isRunAllowed()) {
            directory.log().warn("Route " + getRouteId() + " keeps failing on member " + name + ": " + error);
            its.error = error;
        }
        directory.report(
                name,
                member.cluster(),
                getRouteId(),
                its.port.report().orElse(error.isEmpty() ? Map.of() : Map.of("failure", error)));
    }

    /** A pass that waits says nothing of whether the member is well, so the queue's own count will not do. */
    @Override
    Next next(Work work, PassResult result, Duration took) {
        Visits its = visits.get(work.key());
        if (result.outcome() == PassOutcome.WAITING || its == null) {
            return new Next(null, Duration.ZERO);
        }
        Next usual = Backoff.after(result, its.failures, Duration.ZERO);
        Duration retry = usual.retry();
        its.failures = retry == null ? 0 : its.failures + 1;
        // A thousand members that refuse alike must not be asked every few seconds for ever.
        return retry == null || its.failures < 8
                ? usual
                : new Next(Collections.min(List.of(retry.multipliedBy(8), LONGEST_PAUSE)), usual.hold());
    }

    private static Ref key(String name) {
        return new Ref(Roster.MEMBER, "", name);
    }
}
