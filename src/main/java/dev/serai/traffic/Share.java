package dev.serai.traffic;

import dev.serai.model.Backend;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One backend's part of a rule's requests.
 *
 * @param fault why that part is refused instead; empty if it is not
 * @param excused whether the fault is only an object that is taken to be kept elsewhere
 */
public record Share(Backend backend, double percent, String fault, boolean excused) {
    /** Such as {@code 33.3%}. */
    public String shown() {
        return BigDecimal.valueOf(percent)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    public boolean isRefused() {
        return !fault.isEmpty() && !excused;
    }

    public boolean isServed() {
        return percent > 0 && !isRefused();
    }

    Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = backend.toJson();
        json.put("percent", percent);
        if (isRefused()) {
            json.put("invalid", fault);
        }
        return json;
    }
}
