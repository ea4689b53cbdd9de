package dev.serai.checks;

import dev.serai.model.Request;
import dev.serai.resource.Ref;
import dev.serai.resource.Witness;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Requests that come to something else after a change, such as another backend. That alone is no finding.
 *
 * @param witness one of them
 * @param route the one that takes them now, or else the one that did
 */
public record Rerouting(Witness witness, Ref route, String before, String after) {
    /** Keeps one for each host and pair of rules. A redirect's location differs with each witness, so that cannot tell. */
    static final class Collector implements ChangeCheck {
        private final Map<List<Object>, Rerouting> found = new LinkedHashMap<>();

        @Override
        public void judge(RequestChange change) {
            Delivery old = change.before();
            Delivery now = change.after();
            Delivery ruled = now != null && now.winner() != null ? now : old;
            if (change.relation() == RequestChange.Relation.SAME_GATEWAY
                    && ruled != null
                    && ruled.winner() != null
                    && !comeToTheSame(old, now)) {
                Request request = ruled.request();
                found.computeIfAbsent(
                        List.of(ruled.gateway(), request.port(), request.host(), way(old), way(now)),
                        same -> new Rerouting(
                                request.asWitness(ruled.gateway(), false),
                                ruled.rule().route(),
                                result(old),
                                result(now)));
            }
        }

        private static boolean comeToTheSame(@Nullable Delivery old, @Nullable Delivery now) {
            return old != null
                            && now != null
                            && old.isServed()
                            && now.isServed()
                            && old.shares().equals(now.shares())
                    || result(old).equals(result(now));
        }

        private static String result(@Nullable Delivery delivery) {
            return delivery == null ? "no listener" : delivery.result();
        }

        private static String way(@Nullable Delivery delivery) {
            return delivery == null || delivery.winner() == null
                    ? ""
                    : delivery.rule().locator() + delivery.protections().refused();
        }

        List<Rerouting> all() {
            return List.copyOf(found.values());
        }
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", route.locator());
        json.put("gateway", witness.gateway().locator());
        json.put("request", witness.arguments());
        json.put("before", before);
        json.put("after", after);
        return json;
    }

    @Override
    public String toString() {
        return "%s on %s: %s -> %s"
                .formatted(witness.arguments(), witness.gateway().qualifiedName(), before, after);
    }
}
