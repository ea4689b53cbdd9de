package dev.serai.console;

import dev.serai.camel.Clusters;
import dev.serai.model.Request;
import dev.serai.resource.Json;
import dev.serai.resource.Redaction;
import dev.serai.resource.Witness;
import dev.serai.topology.Topology;
import dev.serai.traffic.Answers;
import dev.serai.traffic.RequestParser;
import java.util.List;
import java.util.Map;

/** The answer of {@code /api/request}: that of {@code serai request -o json}, from the graph as it is now, redacted. */
final class RequestJson {
    private RequestJson() {}

    static Map<String, Object> of(ConsoleSources sources, Parameters asked) {
        Answers journey = journey(sources.requireTopology(), asked).noting(unreadable(sources));
        return Json.of(Redaction.of(journey.toJson())).toMap();
    }

    /** What the Request view needs to follow it. */
    static Map<String, Object> question(Witness witness) {
        return Map.of(
                "method",
                witness.method(),
                "url",
                Redaction.text(witness.url()),
                "headers",
                witness.headers().entrySet().stream()
                        .map(header -> header.getKey() + ": "
                                + Redaction.member(header.getKey(), header.getValue(), Redaction::text))
                        .toList());
    }

    static Answers journey(Topology topology, Parameters asked) {
        try {
            String method = asked.text("method");
            Request request = RequestParser.parse(
                    method.isEmpty() ? "GET" : method,
                    asked.text("url"),
                    asked.values().getAll("header"));
            return Answers.of(topology.model(), request, asked.text("gateway"));
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, String.valueOf(e.getMessage()));
        }
    }

    // The graph keeps what it last saw of a kind that cannot be read, or leaves the kind out.
    private static List<String> unreadable(ConsoleSources sources) {
        return sources.component().clusters().followed().stream()
                .map(Clusters.Followed::cache)
                .filter(cache -> !cache.state().phase().known())
                .map(cache ->
                        "Serai cannot read " + cache.scope() + " now, so this answer may be out of date or incomplete")
                .distinct()
                .toList();
    }
}
