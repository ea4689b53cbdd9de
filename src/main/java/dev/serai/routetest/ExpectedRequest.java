package dev.serai.routetest;

import dev.serai.manifests.AuthoredFile;
import dev.serai.manifests.Source;
import dev.serai.model.Request;
import dev.serai.model.State;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.topology.Topology;
import dev.serai.traffic.Answers;
import dev.serai.traffic.RequestParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a test says that a request goes, and what guards it. It must hold on every Gateway that answers. */
final class ExpectedRequest {
    private static final List<String> ABOUT_ANSWER = List.of("outcome", "status", "location", "backend", "protection");

    private final Json entry;
    private final Request request;

    /** @throws MalformedException if it is misspelt, or expects nothing */
    ExpectedRequest(Json entry) {
        this.entry = StrictKeys.only(entry, TestShape.REQUEST);
        StrictKeys.require(entry, "url");
        if (ABOUT_ANSWER.stream().noneMatch(key -> entry.get(key).exists())) {
            throw entry.malformed("expects nothing; give it some of " + String.join(", ", ABOUT_ANSWER));
        }
        if (entry.get("protection").exists()) {
            StrictKeys.only(entry.get("protection"), TestShape.PROTECTIONS)
                    .fields()
                    .values()
                    .forEach(ExpectedRequest::state);
        }
        entry.get("gateway").text();
        backends();
        try {
            this.request = RequestParser.parse(
                    entry.get("method").text("GET"),
                    entry.get("url").text(),
                    entry.get("headers").textFields().entrySet().stream()
                            .map(header -> header.getKey() + ": " + header.getValue())
                            .toList());
        } catch (IllegalArgumentException e) {
            throw entry.malformed(
                    "is no request: " + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    Optional<Unmet> miss(AuthoredFile file, Observation observation) {
        Source source = file.source(entry.path());
        Topology topology = observation
                .outcome()
                .topology()
                .orElseThrow(() -> source.refuse("a request needs the job topology; add it to jobs"));
        List<Json> answers;
        try {
            answers = JsonText.reparsed(Answers.of(
                                    topology.model(),
                                    request,
                                    entry.get("gateway").text())
                            .toJson())
                    .get("answers")
                    .items();
        } catch (IllegalArgumentException e) {
            throw source.refuse(String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
        List<String> got = answers.isEmpty()
                ? differences(Json.of(Map.of("outcome", "no-listener")))
                : answers.stream()
                        .flatMap(answer -> differences(answer).stream()
                                .map(line -> line + ", by "
                                        + answer.get("rule")
                                                .text(answer.get("listener").text())))
                        .toList();
        return got.isEmpty() ? Optional.empty() : Optional.of(new Unmet(source, entry.toString(), got, List.of()));
    }

    private List<String> differences(Json answer) {
        List<String> lines = new ArrayList<>();
        Stream.of("outcome", "status", "location")
                .filter(key -> entry.get(key).exists() && !entry.get(key).equals(answer.get(key)))
                .forEach(key -> lines.add(key + " is " + (answer.get(key).exists() ? answer.get(key) : "missing")));
        List<String> reached = answer.get("backends").items().stream()
                .map(backend -> backend.get("object").text().replaceFirst(".*:", "") + ":"
                        + backend.get("port").value())
                .distinct()
                .toList();
        Pairing<String, String> pairing =
                Pairing.of(backends(), reached, (wanted, actual) -> (actual + ":").startsWith(wanted + ":"));
        if (!backends().isEmpty()) {
            if (!answer.get("outcome").text().equals("forward")
                    && !entry.get("outcome").exists()) {
                lines.add("outcome is " + answer.get("outcome"));
            } else if (!pairing.unmet().isEmpty() || !pairing.unexpected().isEmpty()) {
                lines.add("backend is " + reached);
            }
        }
        entry.get("protection").fields().forEach((protection, wanted) -> {
            String actual = answer.get("protection", protection, "state").text("missing");
            if (!actual.equals(state(wanted))) {
                lines.add(protection + " is " + actual);
            }
        });
        return lines;
    }

    private List<String> backends() {
        return StrictKeys.oneOrMore(entry.get("backend")).stream()
                .map(Json::text)
                .toList();
    }

    // As for kubectl, a bare on or off is a boolean.
    private static String state(Json written) {
        String state = written.value() instanceof Boolean on ? (on ? State.ON : State.OFF).toString() : written.text();
        if (!List.of(words(State.values()).split(" ", -1)).contains(state)) {
            throw written.malformed("must be one of " + words(State.values()));
        }
        return state;
    }

    private static String words(Object[] values) {
        return Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" "));
    }
}
