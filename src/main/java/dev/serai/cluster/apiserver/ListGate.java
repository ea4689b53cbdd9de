package dev.serai.cluster.apiserver;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Lets only so many lists run at once. Those of feeds that have just failed wait behind the others, so that dead
 * members hold up no live one. Any thread may call it; nothing is called under its lock.
 */
final class ListGate {
    private final int most;
    private final Set<Turn> running = new HashSet<>();
    private final Set<Turn> firstTries = new LinkedHashSet<>();
    private final Set<Turn> retries = new LinkedHashSet<>();

    final class Turn {
        private final CompletableFuture<Boolean> come = new CompletableFuture<>();

        CompletableFuture<Boolean> come() {
            return come;
        }

        /** Gives the place up, or the wait for it. It may be called again. */
        void leave() {
            synchronized (ListGate.this) {
                running.remove(this);
                firstTries.remove(this);
                retries.remove(this);
            }
            admit();
        }
    }

    ListGate(int most) {
        this.most = most;
    }

    Turn enter(boolean retry) {
        Turn turn = new Turn();
        synchronized (this) {
            (retry ? retries : firstTries).add(turn);
        }
        admit();
        return turn;
    }

    private void admit() {
        for (Turn turn = next(); turn != null; turn = next()) {
            turn.come.complete(true);
        }
    }

    private synchronized @Nullable Turn next() {
        Set<Turn> line = firstTries.isEmpty() ? retries : firstTries;
        if (line.isEmpty() || running.size() >= most) {
            return null;
        }
        Turn turn = line.iterator().next();
        line.remove(turn);
        running.add(turn);
        return turn;
    }
}
