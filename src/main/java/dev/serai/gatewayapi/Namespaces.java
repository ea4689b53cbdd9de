package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Selector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A choice of namespaces, as in a listener's {@code allowedRoutes.namespaces}.
 *
 * @param home the namespace of the object that chooses
 */
public record Namespaces(From from, String home, Selector selector) {
    private static final String NAME_LABEL = "kubernetes.io/metadata.name";

    public enum From {
        SAME,
        ALL,
        SELECTOR,
        NONE
    }

    /** From a Gateway's {@code allowedListeners}, which admits no ListenerSet unless it says so. */
    public static Namespaces ofListenerSets(Json gateway) {
        Json namespaces = gateway.get("spec", "allowedListeners", "namespaces");
        String home = gateway.get("metadata", "namespace").text();
        return namespaces.get("from").text("None").equals("None")
                ? new Namespaces(From.NONE, home, Selector.ALL)
                : of(namespaces, home);
    }

    public static Namespaces of(Json namespaces, String home) {
        Json selector = namespaces.get("selector");
        Json from = namespaces.get("from");
        return new Namespaces(
                switch (from.text("Same")) {
                    case "Same" -> From.SAME;
                    case "All" -> From.ALL;
                    case "Selector" -> selector.exists() ? From.SELECTOR : From.NONE;
                    default -> throw from.malformed("must be Same, All or Selector");
                },
                home,
                Selector.of(selector));
    }

    /** @param labels null if there is no such Namespace; it then has only the label that every Namespace gets */
    public boolean admits(String namespace, @Nullable Map<String, String> labels) {
        return switch (from) {
            case SAME -> namespace.equals(home);
            case ALL -> true;
            case NONE -> false;
            case SELECTOR -> {
                Map<String, String> known = new HashMap<>(labels == null ? Map.of() : labels);
                known.put(NAME_LABEL, namespace);
                yield selector.matches(known);
            }
        };
    }

    /** Whether labels that someone could put on a Namespace have a say. */
    public boolean readsLabels() {
        return from == From.SELECTOR
                && selector.requirements().stream().anyMatch(term -> !term.key().equals(NAME_LABEL));
    }
}
