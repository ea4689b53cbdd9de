package dev.serai.camel.pass;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * What a message shows of its pass's {@link Decisions}, for later steps and for the trace: three variables, and the
 * patches in the body. The answer never depends on these.
 */
record StagedView(List<Condition> conditions, List<Patch> patches) {
    private static final String CONDITIONS = "conditions";
    private static final String PATCHES = "patches";
    private static final String DENIAL = "denial";

    static StagedView of(Exchange exchange) {
        return new StagedView(
                listed(exchange.getVariable(CONDITIONS), Condition.class),
                listed(exchange.getVariable(PATCHES), Patch.class));
    }

    /** Makes the message show this view and then those decisions. */
    void show(Exchange exchange, @Nullable Place place, List<Decision> decisions) {
        Map<String, Condition> byType = new LinkedHashMap<>();
        conditions.forEach(condition -> byType.put(condition.type(), condition));
        List<Decision.Amendment> edits = new ArrayList<>();
        for (Decision decision : decisions) {
            if (decision instanceof Decision.Judgement judgement) {
                byType.merge(judgement.condition().type(), judgement.condition(), Condition::and);
            } else if (decision instanceof Decision.Amendment edit) {
                edits.add(edit);
            } else if (decision instanceof Decision.Denial denial) {
                exchange.setVariable(DENIAL, denial.answer());
                break;
            }
        }
        if (!byType.isEmpty()) {
            exchange.setVariable(CONDITIONS, List.copyOf(byType.values()));
        }
        if (!edits.isEmpty()) {
            patch(exchange, place, edits);
        }
    }

    private void patch(Exchange exchange, @Nullable Place place, List<Decision.Amendment> edits) {
        List<Patch> shown = new ArrayList<>(patches);
        Json body = Json.of(exchange.getMessage().getBody());
        if (body.isObject() && (place == null || isAdmitted(body, place))) {
            Map<String, Object> object = body.toMap();
            edits.forEach(edit -> edit.applyTo(object, shown));
            exchange.getMessage().setBody(object);
        } else {
            edits.forEach(edit -> shown.add(edit.asked()));
        }
        exchange.setVariable(PATCHES, List.copyOf(shown));
    }

    // In a split the body is an item, such as a container or another object of the same kind.
    private static boolean isAdmitted(Json body, Place place) {
        Json admitted = place.pass().admitted();
        return Objects.equals(body.get("kind").value(), admitted.get("kind").value())
                && (!place.isBranch()
                        || body.get("metadata").isObject() && Ref.of(body).equals(Ref.of(admitted)));
    }

    private static <T> List<T> listed(@Nullable Object variable, Class<T> type) {
        List<T> typed = new ArrayList<>();
        for (Object item : variable instanceof List<?> list ? list : List.of()) {
            if (type.isInstance(item)) {
                typed.add(type.cast(item));
            }
        }
        return typed;
    }
}
