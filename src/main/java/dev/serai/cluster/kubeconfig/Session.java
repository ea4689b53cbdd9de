package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the credentials for one server fresh, for all its clients. One renewal runs at a time, on a thread that ends
 * with it, so that no caller blocks and no timer is needed. Only {@link #signIn} waits.
 */
public final class Session {
    static final ExecutorService WORKERS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> {
                Thread thread = new Thread(task, "credentials");
                thread.setDaemon(true);
                return thread;
            });

    private static final Logger LOG = LoggerFactory.getLogger("serai");
    private static final Duration REREAD = Duration.ofMinutes(1);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);

    /** For credentials that come expired, as they do when a clock is wrong. */
    private static final Duration BENEFIT_OF_DOUBT = Duration.ofSeconds(10);

    private final ResolvedContext first;
    private final Supplier<ResolvedContext> source;
    private final InstantSource clock;
    private ResolvedContext resolved;
    private @Nullable Held held;
    private @Nullable CompletableFuture<Ticket> renewal;
    private Instant rereadAt;
    private Instant pausedUntil = Instant.EPOCH;
    private Duration pause = Duration.ZERO;
    private String complaint = "";

    /** All that a request needs. */
    record Ticket(Destination destination, Credentials credentials) {}

    /** @param renewAt a little before the expiry, so that no request has to wait for a plugin */
    private record Held(Ticket ticket, Login login, Instant renewAt, Instant expiry) {}

    /** For credentials that change only by a new session, such as a Secret's. */
    public Session(ResolvedContext resolved) {
        this(resolved, () -> resolved, InstantSource.system());
        // There is nothing to read again, and each try would take a thread.
        this.rereadAt = Instant.MAX;
    }

    /** @param source resolves the same context again */
    Session(ResolvedContext first, Supplier<ResolvedContext> source, InstantSource clock) {
        this.first = first;
        this.resolved = first;
        this.source = source;
        this.clock = clock;
        this.rereadAt = clock.instant().plus(REREAD);
        if (first.login() instanceof Credentials credentials) {
            this.held = new Held(new Ticket(first.destination(), credentials), credentials, Instant.MAX, Instant.MAX);
        }
    }

    ResolvedContext resolved() {
        return first;
    }

    /** Waits for credentials, for as long as a plugin may take to ask the user. */
    Ticket signIn() {
        try {
            return ticket().join();
        } catch (CompletionException e) {
            throw CannotRunException.explained(
                    "Cannot get credentials for " + first.destination().server(), e);
        }
    }

    /** Complete at once unless the credentials have expired. It fails with a {@link CannotRunException}. */
    synchronized CompletableFuture<Ticket> ticket() {
        Instant now = clock.instant();
        Held current = held;
        if (current == null || !now.isBefore(current.expiry)) {
            return renewal != null && renewal.isCompletedExceptionally() ? renewAfterPause(now) : renew(true);
        }
        boolean early = !now.isBefore(current.renewAt);
        if ((early || !now.isBefore(rereadAt)) && (renewal == null || renewal.isDone())) {
            held = new Held(current.ticket, current.login, early ? Instant.MAX : current.renewAt, current.expiry);
            // Nobody waits for this one. If it fails, so will the one at the expiry, which is reported.
            renewal = renew(early);
        }
        return CompletableFuture.completedFuture(current.ticket);
    }

    /** After a 401. It gives an equal ticket if there is no better one. */
    synchronized CompletableFuture<Ticket> replace(Ticket refused) {
        return held != null && !held.ticket.equals(refused) ? ticket() : renewAfterPause(clock.instant());
    }

    // Every watch meets the same 401 or the same broken plugin. During the pause they all get the last outcome.
    private CompletableFuture<Ticket> renewAfterPause(Instant now) {
        if (renewal != null && (!renewal.isDone() || now.isBefore(pausedUntil))) {
            return renewal;
        }
        boolean again = now.isBefore(pausedUntil.plus(REREAD)) && !(resolved.login() instanceof Credentials);
        pause = again ? shorter(pause.multipliedBy(2), LONGEST_PAUSE) : FIRST_PAUSE;
        pausedUntil = now.plus(pause);
        return renew(true);
    }

    /** @param anew whether to ask the login even if it is the same as before */
    private CompletableFuture<Ticket> renew(boolean anew) {
        if (renewal == null || renewal.isDone()) {
            rereadAt = rereadAt.equals(Instant.MAX) ? rereadAt : clock.instant().plus(REREAD);
            Held before = held;
            renewal = CompletableFuture.supplyAsync(() -> obtain(before, anew), WORKERS);
        }
        return renewal;
    }

    private Ticket obtain(@Nullable Held before, boolean anew) {
        ResolvedContext latest = reread();
        Credentials credentials = before != null && !anew && before.login.equals(latest.login())
                ? before.ticket.credentials
                : latest.login().obtain();
        return hold(new Ticket(latest.destination(), credentials), latest.login());
    }

    private synchronized Ticket hold(Ticket ticket, Login login) {
        Instant now = clock.instant();
        Instant expiry = ticket.credentials.expiry();
        if (!expiry.isAfter(now)) {
            held = new Held(ticket, login, Instant.MAX, now.plus(BENEFIT_OF_DOUBT));
        } else if (held != null && held.expiry.equals(expiry)) {
            // A plugin with a cache of its own gives the same until the expiry, so it is asked early only once.
            held = new Held(ticket, login, held.renewAt, expiry);
        } else {
            Duration lead = shorter(Duration.ofSeconds((expiry.getEpochSecond() - now.getEpochSecond()) / 5), REREAD);
            held = new Held(ticket, login, expiry.minus(lead), expiry);
        }
        return ticket;
    }

    // Credentials that were issued for another server must not reach this one, nor may the role change unseen.
    private ResolvedContext reread() {
        try {
            ResolvedContext latest = source.get();
            return latest.sameServerAndRole(first)
                    ? take(latest)
                    : keep("Its kubeconfig now has another server, proxy or impersonation; restart Serai to use that.");
        } catch (CannotRunException e) {
            return keep(String.valueOf(e.getMessage()));
        }
    }

    private synchronized ResolvedContext take(ResolvedContext latest) {
        complaint = "";
        resolved = latest;
        return latest;
    }

    private synchronized ResolvedContext keep(String reason) {
        if (!reason.equals(complaint)) {
            LOG.warn("Keeping the credentials for {}. {}", first.destination().server(), reason);
        }
        complaint = reason;
        return resolved;
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
