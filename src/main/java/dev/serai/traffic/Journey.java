package dev.serai.traffic;

import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Text;
import dev.serai.topology.Routing;
import dev.serai.topology.Spelling;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where one request goes.
 *
 * @param answers one for each Gateway that has a listener for it
 * @param notes what keeps other listeners and routes from it
 */
public record Journey(WebRequest request, List<Answer> answers, List<String> notes) {
    private static final int NOTES = 5;

    /**
     * @param gateway {@code NAMESPACE/NAME}; empty for all
     * @throws IllegalArgumentException if there is no such Gateway
     */
    public static Journey of(Topology topology, WebRequest request, String gateway) {
        Routing routing = topology.routing();
        List<GatewayRouter> asked = routing.gateways().stream()
                .filter(each ->
                        gateway.isEmpty() || each.gateway().qualifiedName().equals(gateway))
                .toList();
        if (asked.isEmpty() && !gateway.isEmpty()) {
            throw noSuchGateway(gateway, routing);
        }
        List<Answer> answers = asked.stream()
                .flatMap(
                        each -> each
                                .entry(request)
                                .map(listener -> new Inquiry(topology, each, listener, request).answer())
                                .stream())
                .toList();
        List<String> notes = new ArrayList<>();
        asked.forEach(each -> notes.addAll(conflicted(routing, each, request)));
        if (answers.isEmpty()) {
            asked.stream()
                    .flatMap(each -> each.listeners().stream())
                    .filter(listener -> isNear(listener, request))
                    .limit(NOTES)
                    .forEach(listener -> notes.add("%s takes %s on port %s, for %s"
                            .formatted(
                                    listener,
                                    listener.port().scheme(),
                                    listener.port().number(),
                                    HostPatterns.named(listener.hostname()))));
            routing.unattached(request.host()).stream()
                    .limit(NOTES)
                    .forEach(route ->
                            notes.add(route + " has this hostname, but " + Misses.whyUnattached(routing, route)));
        }
        return new Journey(request, answers, notes);
    }

    private static IllegalArgumentException noSuchGateway(String gateway, Routing routing) {
        String known = routing.gateways().stream()
                .map(each -> each.gateway().qualifiedName())
                .sorted(Comparator.comparing(name -> !Spelling.close(Text.cut(gateway, 400), name)))
                .limit(NOTES)
                .collect(Collectors.joining(" or "));
        return new IllegalArgumentException("There is no Gateway " + Text.quote(Text.cut(gateway, 400))
                + "; give NAMESPACE/NAME" + (known.isEmpty() ? "" : ", such as " + known) + ".");
    }

    private static List<String> conflicted(Routing routing, GatewayRouter gateway, WebRequest request) {
        return routing.conflicts(gateway.gateway()).stream()
                .filter(conflict -> conflict.loser().listener().port()
                                == request.port().number()
                        && HostPatterns.covers(conflict.loser().listener().hostname(), request.host()))
                .map(conflict -> conflict.loser() + " serves nothing, as it conflicts with " + conflict.rival())
                .toList();
    }

    private static boolean isNear(ListenerRouter listener, WebRequest request) {
        return listener.port().number() == request.port().number()
                || HostPatterns.covers(listener.hostname(), request.host());
    }

    public Journey noting(List<String> more) {
        return new Journey(
                request, answers, Stream.concat(notes.stream(), more.stream()).toList());
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("answers", answers.stream().map(Answer::toJson).toList());
        json.put("notes", notes);
        return json;
    }
}
