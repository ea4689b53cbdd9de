package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.List;

/**
 * One object's rules on one listener.
 *
 * @param hostnames as the object writes them, of those that the listener serves some of; an empty one for any
 * @param pinned whether the object chose this listener by its name or port
 * @param rejection why the listener serves none of it after all; empty if it does
 * @param uncertified whether its hosts have no certificate, so that HTTPS reaches it only past a warning
 */
public record Route(
        Ref object,
        Listener listener,
        List<String> hostnames,
        boolean pinned,
        List<Rule> rules,
        String rejection,
        Legs legs,
        boolean uncertified) {

    /** Joins a rule to its backends and guards, which waits until someone asks. */
    public interface Legs {
        List<Way.Leg> of(Listener listener, Rule rule);
    }

    public boolean isServed() {
        return rejection.isEmpty();
    }

    public Way way(Rule rule) {
        return new Way(listener, rule, legs.of(listener, rule));
    }

    public List<Way> ways() {
        return rules.stream().map(this::way).toList();
    }

    /** Its hostnames, narrowed by the listener's. */
    public List<String> servedHostnames() {
        return hostnames.stream()
                .map(host -> Hostnames.narrower(listener.hostname(), host))
                .distinct()
                .toList();
    }
}
