package dev.serai.routetest;

import dev.serai.manifests.AuthoredFile;
import dev.serai.manifests.Source;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Reason;
import dev.serai.resource.Shape;
import dev.serai.resource.Text;
import dev.serai.review.Settled;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a test lists in full: each entry must fit one that happened, and nothing else of the kind may happen. */
enum Happening {
    FINDINGS(TestShape.FINDING),
    DENIALS(TestShape.DENIAL),
    EVENTS(TestShape.EVENT),
    SENDS(TestShape.SEND);

    private static final String FAILED = "PassFailed";
    private static final String NONE = "none";

    private final Shape keys;

    /** @param locator of the object that it is about; empty if there is none */
    private record Seen(String locator, Map<String, String> fields) {
        @Override
        public String toString() {
            return (locator + " " + Text.cut(JsonText.write(new TreeMap<>(fields)), 600)).strip();
        }
    }

    Happening(Shape keys) {
        this.keys = keys;
    }

    static boolean isKey(String key) {
        return Arrays.stream(values()).anyMatch(each -> each.key().equals(key));
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** @throws MalformedException for an entry that is misspelt or empty */
    List<Json> entries(Json listed) {
        List<Json> entries = NONE.equals(listed.value()) ? List.of() : StrictKeys.oneOrMore(listed);
        entries.forEach(entry -> StrictKeys.only(entry, keys).fields().forEach((key, value) -> {
            if (key.equals("object")) {
                ObjectName.of(value);
            } else if (!key.equals("body")) {
                value.text();
            }
        }));
        return entries;
    }

    /** Where nothing is listed, only a denial or a failed pass is a miss: no test should pass over those. */
    List<Unmet> misses(AuthoredFile file, Source step, Json listed, Observation observation) {
        List<Seen> seen = seen(observation)
                .filter(each -> listed.exists()
                        || this == DENIALS
                        || this == FINDINGS && FAILED.equals(each.fields.get("reason")))
                .toList();
        Pairing<Json, Seen> pairing = Pairing.of(entries(listed), seen, Happening::fits);
        List<String> others =
                pairing.unexpected().stream().limit(10).map(Seen::toString).toList();
        if (!pairing.unmet().isEmpty()) {
            return pairing.unmet().stream()
                    .map(entry -> new Unmet(
                            file.source(entry.path()),
                            "among the " + key() + ": " + entry,
                            others.isEmpty() ? List.of("no other " + key()) : others,
                            observation.passesAbout(locator -> entry.get("object")
                                            .exists()
                                    && ObjectName.of(entry.get("object")).names(locator))))
                    .toList();
        }
        return others.isEmpty()
                ? List.of()
                : List.of(new Unmet(
                        listed.exists() ? file.source(listed.path()) : step,
                        "no " + (entries(listed).isEmpty() ? "" : "other ")
                                + (listed.exists() || this == DENIALS ? key() : "failed pass"),
                        others,
                        observation.passesAbout(locator ->
                                pairing.unexpected().stream().anyMatch(each -> each.locator.equals(locator)))));
    }

    private Stream<Seen> seen(Observation observation) {
        Settled outcome = observation.outcome();
        return switch (this) {
            case FINDINGS, DENIALS ->
                observation.findings().stream()
                        .filter(finding -> finding.is(Reason.AdmissionDenied) == (this == DENIALS))
                        .map(finding -> new Seen(
                                finding.object().locator(),
                                this == DENIALS
                                        ? Map.of("message", finding.message())
                                        : Map.of(
                                                "reason",
                                                finding.reason(),
                                                "severity",
                                                finding.severity().toString(),
                                                "message",
                                                finding.message())));
            case EVENTS ->
                outcome.events().stream()
                        .map(event -> new Seen(
                                event.about().ref().locator(),
                                Map.of(
                                        "type",
                                        event.type().name(),
                                        "reason",
                                        event.reason(),
                                        "message",
                                        event.message())));
            case SENDS ->
                observation.sends().stream()
                        .map(send -> new Seen(
                                send.object(),
                                Map.of("route", send.route(), "to", send.endpoint(), "body", send.body())))
                        .sorted(Comparator.comparing(Seen::toString));
        };
    }

    private static boolean fits(Json entry, Seen seen) {
        return entry.fields().entrySet().stream().allMatch(field -> {
            Json wanted = field.getValue();
            String actual = seen.fields.getOrDefault(field.getKey(), "");
            return switch (field.getKey()) {
                case "object" -> ObjectName.of(wanted).names(seen.locator);
                case "message", "to" -> actual.contains(wanted.text());
                case "body" -> wanted.value() instanceof String text ? actual.equals(text) : fitsAsJson(wanted, actual);
                default -> actual.equals(wanted.text());
            };
        });
    }

    private static boolean fitsAsJson(Json wanted, String body) {
        try {
            return Subset.differences(wanted, JsonText.parse(body)).isEmpty();
        } catch (MalformedException notJson) {
            return false;
        }
    }
}
