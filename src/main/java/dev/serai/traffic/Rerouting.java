package dev.serai.traffic;

import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Requests that come to something else after a change, such as another backend. That alone is no finding. Internal.
 *
 * @param witness one of them
 * @param route the one that takes them now, or else the one that did
 */
public record Rerouting(Ref gateway, WebRequest witness, Ref route, String before, String after) {
    private static final String NO_LISTENER = "no listener";

    static Optional<Rerouting> of(Ref gateway, Crossing crossing) {
        String before =
                crossing.before() == null ? NO_LISTENER : crossing.before().outcome();
        String after = crossing.after() == null ? NO_LISTENER : crossing.after().outcome();
        return Stream.of(crossing.after(), crossing.before())
                .filter(passage -> passage != null && !before.equals(after))
                .flatMap(passage -> passage.delivery().rule().stream())
                .findFirst()
                .map(rule -> new Rerouting(gateway, crossing.request(), rule.route(), before, after));
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", route.locator());
        json.put("gateway", gateway.locator());
        json.put("request", witness.arguments());
        json.put("before", before);
        json.put("after", after);
        return json;
    }
}
