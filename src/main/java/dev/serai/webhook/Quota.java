package dev.serai.webhook;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something scarce, of which no route gets more than its share. A route's tasks are served in the order of asking, and
 * wait without a thread. Not thread-safe.
 */
final class Quota {
    private final int total;
    private final int share;
    private final Map<Runnable, Claim> granted = new HashMap<>();
    private final Map<Runnable, Claim> waiting = new LinkedHashMap<>();
    private final Map<String, Integer> usedByRoute = new HashMap<>();
    private int used;

    private record Claim(String route, int amount) {}

    Quota(int total, int share) {
        this.total = total;
        this.share = share;
    }

    /** Runs the task once it has that amount, or the whole share if that is less. It keeps it until it leaves. */
    void await(String route, int amount, Runnable task) {
        waiting.put(task, new Claim(route, Math.min(amount, share)));
        grant();
    }

    /** Gives up what the task has, or its wait. */
    void leave(Runnable task) {
        Claim claim = granted.remove(task);
        if (claim != null) {
            use(claim.route, -claim.amount);
        }
        if (waiting.remove(task) != null || claim != null) {
            grant();
        }
    }

    private void grant() {
        while (!waiting.isEmpty()) {
            Runnable task = takeNext();
            if (task == null) {
                return;
            }
            task.run();
        }
    }

    private @Nullable Runnable takeNext() {
        Set<String> full = new HashSet<>();
        for (Map.Entry<Runnable, Claim> entry : waiting.entrySet()) {
            Runnable task = entry.getKey();
            Claim claim = entry.getValue();
            if (full.contains(claim.route) || usedByRoute.getOrDefault(claim.route, 0) + claim.amount > share) {
                full.add(claim.route);
            } else if (claim.amount > total - used) {
                // Smaller claims must not overtake this one for ever.
                return null;
            } else {
                waiting.remove(task);
                granted.put(task, claim);
                use(claim.route, claim.amount);
                return task;
            }
        }
        return null;
    }

    private void use(String route, int amount) {
        used += amount;
        usedByRoute.merge(route, amount, Integer::sum);
    }
}
