package dev.serai.traffic;

import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.topology.Routing;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One backend's part of a rule's requests.
 *
 * @param fault why that part is refused instead
 */
public record Share(BackendRef backend, double percent, Optional<String> fault) {
    static List<Share> allOf(RouteRule rule, Routing routing) {
        double total = rule.backends().stream()
                .mapToDouble(backend -> Math.max(0, backend.weight()))
                .sum();
        return rule.backends().stream()
                .map(backend -> new Share(
                        backend,
                        backend.weight() <= 0 ? 0 : 100.0 * backend.weight() / total,
                        routing.fault(rule.route(), backend)))
                .toList();
    }

    /** Such as {@code 33.3%}. */
    public String shown() {
        return BigDecimal.valueOf(percent)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    public boolean isServed() {
        return percent > 0 && fault.isEmpty();
    }

    Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = backend.toJson();
        json.put("percent", percent);
        fault.ifPresent(why -> json.put("invalid", why));
        return json;
    }
}
