package dev.serai.cluster.kubeconfig;

import dev.serai.cluster.Daemons;
import dev.serai.resource.CannotRunException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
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
    static final ExecutorService WORKERS = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Daemons.named("credentials"));

    /** Members' plugins take turns. Those that have just failed have their own line, and so hold up no other. */
    private static final ExecutorService MEMBER_PLUGINS = line(6);

    private static final ExecutorService MEMBER_RETRIES = line(2);

    private static final Logger LOG = LoggerFactory.getLogger("serai");
    private static final Duration REREAD = Duration.ofMinutes(1);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);

    /** For credentials that come expired, as they do when a clock is wrong. */
    private static final Duration BENEFIT_OF_DOUBT = Duration.ofSeconds(10);

    private final ResolvedContext first;
    /** Null for a member, whose context changes only by {@link #rotate}. */
    private final @Nullable Supplier<ResolvedContext> source;

    private final InstantSource clock;
    private ResolvedContext resolved;
    private ResolvedContext former;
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

    /** A member's. */
    public Session(ResolvedContext resolved) {
        this(resolved, null, InstantSource.system());
    }

    /** @param source resolves the same context again */
    Session(ResolvedContext first, @Nullable Supplier<ResolvedContext> source, InstantSource clock) {
        this.first = first;
        this.resolved = first;
        this.source = source;
        this.clock = clock;
        this.former = first;
        this.rereadAt = nextReread();
        this.held = atHand(first);
    }

    private static @Nullable Held atHand(ResolvedContext context) {
        return context.login() instanceof Credentials credentials
                ? new Held(new Ticket(context.destination(), credentials), credentials, Instant.MAX, Instant.MAX)
                : null;
    }

    private Instant nextReread() {
        return source == null ? Instant.MAX : clock.instant().plus(REREAD);
    }

    /** Takes up a member's new credentials. False if more than those differs, which needs another session. */
    public synchronized boolean rotate(ResolvedContext next) {
        if (!next.sameServerAndRole(first) || !next.destination().equals(first.destination())) {
            return false;
        }
        if (!next.login().equals(resolved.login())) {
            former = resolved;
            resolved = next;
            held = atHand(next);
            renewal = null;
        }
        return true;
    }

    /** The text without the token or password in use or just replaced, for what a server has said. */
    public synchronized String hide(String text) {
        return resolved.hide(former.hide(text));
    }

    /** The context's, or else {@code default}. */
    public String namespace() {
        return first.namespace().isEmpty() ? "default" : first.namespace();
    }

    /** The server's URL, without a final slash. */
    public String server() {
        return first.server();
    }

    ResolvedContext resolved() {
        return first;
    }

    /**
     * Waits for credentials, for as long as a plugin may take to ask the user.
     *
     * @throws CannotRunException if there are none to be had
     */
    public void signIn() {
        try {
            ticket().join();
        } catch (CompletionException e) {
            throw CannotRunException.explained("Cannot get credentials for " + server(), e);
        }
    }

    /** Complete at once unless the credentials have expired. It fails with a {@link CannotRunException}. */
    synchronized CompletableFuture<Ticket> ticket() {
        Instant now = clock.instant();
        Held current = held;
        if (current == null || !now.isBefore(current.expiry)) {
            return renewal != null && renewal.isCompletedExceptionally() ? renewAfterPause(now) : renew(true, false);
        }
        boolean early = !now.isBefore(current.renewAt);
        if ((early || !now.isBefore(rereadAt)) && (renewal == null || renewal.isDone())) {
            held = new Held(current.ticket, current.login, early ? Instant.MAX : current.renewAt, current.expiry);
            // Nobody waits for this one. If it fails, so will the one at the expiry, which is reported.
            renewal = renew(early, false);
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
        return renew(true, true);
    }

    /** @param anew whether to ask the login even if it is the same as before */
    private CompletableFuture<Ticket> renew(boolean anew, boolean retry) {
        if (renewal == null || renewal.isDone()) {
            rereadAt = nextReread();
            Held before = held;
            Executor line = source != null ? WORKERS : retry ? MEMBER_RETRIES : MEMBER_PLUGINS;
            renewal = source == null && before != null && before.login instanceof Credentials
                    ? CompletableFuture.completedFuture(before.ticket)
                    : CompletableFuture.supplyAsync(() -> obtain(before, anew), line);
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
        if (!login.equals(resolved.login())) {
            // It was rotated while its plugin ran.
            return ticket;
        }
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
        if (source == null) {
            synchronized (this) {
                return resolved;
            }
        }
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

    private static ExecutorService line(int atOnce) {
        ThreadPoolExecutor line = new ThreadPoolExecutor(
                atOnce, atOnce, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Daemons.named("credentials"));
        line.allowCoreThreadTimeOut(true);
        return line;
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
