package dev.serai.camel.pass;

import dev.serai.camel.trace.Carrier;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.Trace;
import dev.serai.resource.Redaction;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Where in its pass a message is. Camel gives each branch of a split or multicast a copy of the message, and drops most
 * of what the copy gained, so nothing that must last is kept on a message but this.
 *
 * <p>A position is a list of numbers, ordered as one thread would have come to them: a branch's positions lie between
 * the step before its fork and the step after, by the branch's index.
 */
public final class Place extends Carrier {
    private final Pass pass;
    private final Branch branch;
    private final int depth;
    private final String detachedBy;
    private final @Nullable Fork fork;
    private final boolean looping;
    /** The pass's own, until the message has left it; null between the step that lets it go and its next. */
    private final @Nullable Trace trace;

    private static final class Branch {
        private final int[] position;
        private final AtomicInteger next = new AtomicInteger();

        Branch(int[] position) {
            this.position = position;
        }
    }

    /** A fork is not skippable if it began after the route had ended, as under onCompletion. */
    private static final class Fork {
        private final int[] position;
        private final ExchangePropertyKey index;
        private final boolean skippable;

        Fork(int[] position, ExchangePropertyKey index, boolean skippable) {
            this.position = position;
            this.index = index;
            this.skippable = skippable;
        }
    }

    Place(Pass pass) {
        this(pass, new Branch(new int[0]), 0, "", null, false, pass.ownTrace());
    }

    private Place(
            Pass pass,
            Branch branch,
            int depth,
            String detachedBy,
            @Nullable Fork fork,
            boolean looping,
            @Nullable Trace trace) {
        this.trace = trace;
        this.pass = pass;
        this.branch = branch;
        this.depth = depth;
        this.detachedBy = detachedBy;
        this.fork = fork;
        this.looping = looping;
    }

    /** Null for a message that neither a watch nor a webhook started. */
    public static @Nullable Place find(Exchange exchange) {
        return Carrier.of(exchange) instanceof Place place ? place : null;
    }

    /** Whether the step that this thread is in belongs to a pass that has been cut off. */
    public static boolean isCurrentCutOff() {
        return Carrier.current() instanceof Place place && place.pass.isCutOff();
    }

    public Pass pass() {
        return pass;
    }

    @Override
    public Trace trace() {
        return trace == null ? pass.ownTrace() : trace;
    }

    /** Work that the pass does not wait for may fail or write after the pass's record is made, so it gets its own. */
    @Override
    public Trace arrive(Exchange exchange, String route) {
        if (trace != null) {
            return trace;
        }
        Trace own = pass.ownTrace().sequel(route, detachedBy.split(" ", 2)[0]);
        new Place(pass, branch, depth, detachedBy, fork, looping, own).putOn(exchange);
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange finished) {
                Exception failure = finished.getException();
                String error = own.end(failure == null ? PassOutcome.DONE : PassOutcome.FAILED, failure)
                        .error();
                // Camel goes on to log it whole.
                if (failure != null && error.contains(Redaction.HIDDEN)) {
                    finished.setException(new IllegalStateException(error));
                }
            }

            @Override
            public boolean allowHandover() {
                return false;
            }
        });
        return own;
    }

    /** Whether the message is a copy that a split, multicast, recipientList or enrich made. */
    public boolean isBranch() {
        return branch.position.length > 0;
    }

    /** Cuts the pass off unless it waits for this message, since it might end before the step has had its say. */
    public void requireAwaited(String step) {
        if (isDetached()) {
            throw pass.cutOff(StepFlow.tooLate(step, detachedBy));
        }
    }

    boolean isDetached() {
        return !detachedBy.isEmpty();
    }

    int depth() {
        return depth;
    }

    boolean isLooping() {
        return looping;
    }

    /** Uses up the next position of this branch. */
    int[] mark() {
        return append(branch.position, branch.next.getAndIncrement());
    }

    /** Whether the route has ended for this message: for the whole pass, or by a denial that stands before here. */
    boolean isEnded() {
        int[] denial = pass.decisions().firstDenial();
        return !isDetached()
                && (pass.isHalted()
                        || denial != null && Arrays.compare(denial, append(branch.position, branch.next.get())) < 0);
    }

    /** The place of a copy that has just left this fork; this very place for any other message. */
    Place entered(Exchange exchange) {
        if (fork == null || !(exchange.getProperty(fork.index) instanceof Integer index)) {
            return this;
        }
        return new Place(pass, new Branch(append(fork.position, index)), depth, detachedBy, null, false, trace);
    }

    /** Whether a branch that {@link #entered} this fork has nothing left to do. */
    boolean skips(Place entered) {
        return fork != null && entered != this && fork.skippable && entered.isEnded();
    }

    /** @param position from {@link #mark} if the step copies the message, otherwise null */
    Place inside(StepFlow step, int @Nullable [] position) {
        ExchangePropertyKey index = step.branchIndex();
        return new Place(
                pass,
                position != null && index == null ? new Branch(position) : branch,
                depth + 1,
                isDetached() ? detachedBy : step.detachedBy(),
                position != null && index != null ? new Fork(position, index, !isEnded()) : null,
                step.loops(),
                step.detachedBy().isEmpty() || step.copies() ? trace : null);
    }

    private static int[] append(int[] position, int last) {
        int[] longer = Arrays.copyOf(position, position.length + 1);
        longer[position.length] = last;
        return longer;
    }
}
