package dev.serai.webhook;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;

/** A few places, handed out in order of asking, to tasks that cannot block a thread to wait. Not thread-safe. */
final class Turns {
    private final int places;
    private final Set<Runnable> seated = new HashSet<>();
    private final Queue<Runnable> waiting = new ArrayDeque<>();

    Turns(int places) {
        this.places = places;
    }

    /** Runs the task once it has a place, which it keeps until it leaves. */
    void await(Runnable task) {
        waiting.add(task);
        seatNext();
    }

    /** Gives up the task's place, or its wait for one. */
    void leave(Runnable task) {
        waiting.remove(task);
        seated.remove(task);
        seatNext();
    }

    private void seatNext() {
        if (seated.size() < places && !waiting.isEmpty()) {
            Runnable next = waiting.remove();
            seated.add(next);
            next.run();
        }
    }
}
