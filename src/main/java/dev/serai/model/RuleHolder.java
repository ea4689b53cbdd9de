package dev.serai.model;

import java.util.ArrayList;
import java.util.List;

/** A part that has rules, whether or not a listener takes them. */
public interface RuleHolder extends Part {
    /** As it writes them; none for any host. */
    List<String> hostnames();

    List<Rule> rules();

    /** Whether it wants to be on a listener, which may be of another model. */
    boolean asksFor(Listener listener);

    /** A sentence for each way in which it may get requests that Serai does not see. */
    default List<String> unfollowed() {
        return List.of();
    }

    /** A list that may be added to. */
    @Override
    default List<Key> keys() {
        List<Key> keys = new ArrayList<>(List.of(Key.ROUTES));
        (hostnames().isEmpty() ? List.of("") : hostnames()).forEach(hostname -> keys.add(Key.hostname(hostname)));
        for (Rule rule : rules()) {
            rule.backends().forEach(backend -> keys.add(Key.backend(backend.object())));
            rule.mirrors().forEach(mirror -> keys.add(Key.backend(mirror.object())));
        }
        return keys;
    }
}
