package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Selector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A listener's {@code allowedRoutes}.
 *
 * @param kinds empty where the protocol decides
 * @param home the Gateway's namespace
 */
public record AllowedRoutes(List<Kind> kinds, From from, String home, Selector selector) {
    private static final String NAME_LABEL = "kubernetes.io/metadata.name";

    public enum From {
        SAME,
        ALL,
        SELECTOR,
        NONE
    }

    static AllowedRoutes of(Json allowed, String home) {
        Json selector = allowed.get("namespaces", "selector");
        Json from = allowed.get("namespaces", "from");
        return new AllowedRoutes(
                allowed.get("kinds").items().stream()
                        .map(kind -> References.kind(kind, GatewayApi.HTTP_ROUTE))
                        .toList(),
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
    boolean admits(String namespace, @Nullable Map<String, String> labels) {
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
    boolean readsLabels() {
        return from == From.SELECTOR
                && selector.requirements().stream().anyMatch(term -> !term.key().equals(NAME_LABEL));
    }
}
