package dev.serai.camel;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * What a route's steps have decided so far. It is kept in variables of the message, so that a trace shows which step
 * decided what. A bean calls here for what YAML does with {@code cluster:condition}, {@code cluster:patch} and {@code
 * cluster:deny}.
 */
public final class Staged {
    private static final String CONDITIONS = "conditions";
    private static final String PATCHES = "patches";
    private static final String DENIAL = "denial";

    private Staged() {}

    /** Adds a condition for {@code cluster:status}, joined with an earlier one of its type by {@link Condition#and}. */
    public static void condition(Exchange exchange, Condition condition) {
        List<Condition> staged = new ArrayList<>(conditions(exchange));
        staged.replaceAll(earlier -> earlier.type().equals(condition.type()) ? earlier.and(condition) : earlier);
        if (staged.stream().noneMatch(earlier -> earlier.type().equals(condition.type()))) {
            staged.add(condition);
        }
        exchange.setVariable(CONDITIONS, List.copyOf(staged));
    }

    /** Adds to the admission answer, and to the body so that later steps see it. */
    public static void patch(Exchange exchange, Patch patch) {
        Map<String, Object> object =
                Json.of(exchange.getMessage().getBody(Map.class)).toMap();
        patch.applyTo(object);
        exchange.getMessage().setBody(object);
        List<Patch> staged = new ArrayList<>(listed(exchange.getVariable(PATCHES), Patch.class));
        staged.add(patch);
        exchange.setVariable(PATCHES, List.copyOf(staged));
    }

    /** Refuses the admission request and ends the route. */
    public static void denial(Exchange exchange, int code, String message) {
        exchange.setVariable(DENIAL, new AdmissionAnswer.Denied(code, message));
        exchange.setRouteStop(true);
    }

    static List<Condition> conditions(Exchange exchange) {
        return listed(exchange.getVariable(CONDITIONS), Condition.class);
    }

    static AdmissionAnswer answer(Exchange exchange) {
        return exchange.getVariable(DENIAL) instanceof AdmissionAnswer.Denied denied
                ? denied
                : new AdmissionAnswer.Allowed(listed(exchange.getVariable(PATCHES), Patch.class));
    }

    private static <T> List<T> listed(@Nullable Object variable, Class<T> type) {
        return variable instanceof List<?> list ? list.stream().map(type::cast).toList() : List.of();
    }
}
