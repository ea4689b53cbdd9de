package dev.serai.checks.migration;

import dev.serai.model.Backend;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Witness;
import dev.serai.traffic.Delivery;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the new side treats a request otherwise, or may.
 *
 * @param certain false if it cannot be judged
 * @param source the field behind it
 * @param after null if the new side has no listener for the request
 */
public record Mismatch(
        String what,
        boolean certain,
        FieldRef source,
        String advice,
        Delivery before,
        @Nullable Delivery after) {
    /** Equal for those that one remedy mends. */
    public record Cause(boolean certain, String what, String advice) {}

    public Cause cause() {
        return new Cause(certain, what, advice);
    }

    public Witness witness() {
        return before.request().asWitness(before.gateway(), false);
    }

    /** Such as {@code Service shop/app:80 as /cart, with authentication on}. */
    public static String answer(@Nullable Delivery delivery) {
        if (delivery == null) {
            return "no listener";
        }
        if (!delivery.isServed()) {
            return delivery.location()
                    .map(url -> delivery.status().orElseThrow() + " to " + url)
                    .orElseGet(delivery::result);
        }
        Backend backend = delivery.backends().get(0);
        String host = delivery.forwardedHost(backend);
        String seen = (host.equals(delivery.request().authority()) ? "" : host) + delivery.forwardedPath(backend);
        String guards = delivery.protections().verdicts().entrySet().stream()
                .map(each -> each.getKey().noun() + " " + each.getValue().state())
                .collect(Collectors.joining(", "));
        return delivery.result() + (seen.equals(delivery.request().path()) ? "" : " as " + seen) + ", with "
                + (guards.isEmpty() ? "no guard" : guards);
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", before.rule().route().locator());
        json.put("source", new TreeMap<>(Map.of("object", source.object().locator(), "field", source.path())));
        json.put("request", witness().arguments());
        json.put("from", answer(before));
        json.put("to", answer(after));
        return json;
    }
}
