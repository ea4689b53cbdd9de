package dev.serai.cli.check;

import dev.serai.checks.PolicyChange;
import dev.serai.checks.Rerouting;
import dev.serai.checks.Standing;
import dev.serai.manifests.Edits;
import dev.serai.manifests.Source;
import dev.serai.model.Effective;
import dev.serai.model.Node;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Redaction;
import dev.serai.resource.Resource;
import dev.serai.review.Flip;
import dev.serai.review.Review;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A report for programs. Equal input gives equal bytes, so objects lose their times and their resourceVersion. */
final class ReportJson {
    private static final Set<String> UNSTEADY = Set.of("resourceVersion", "creationTimestamp", "deletionTimestamp");

    private ReportJson() {}

    /** The lists of all clusters are joined, and each entry says which it is of. */
    static Map<String, Object> of(List<Review> reviews) {
        if (reviews.get(0).scope().cluster().isEmpty()) {
            return of(reviews.get(0));
        }
        Map<String, Object> json = new LinkedHashMap<>();
        Map<String, List<@Nullable Object>> lists = new LinkedHashMap<>();
        List<@Nullable Object> unread = new ArrayList<>();
        int routes = 0;
        for (Review review : reviews) {
            Json one = Json.of(of(review));
            one.fields().forEach((key, value) -> {
                if (value.isList()) {
                    value.items()
                            .forEach(item -> lists.computeIfAbsent(key, unused -> new ArrayList<>())
                                    .add(named(item, review)));
                }
                json.put(
                        key,
                        Objects.requireNonNull(value.isList() ? lists.getOrDefault(key, List.of()) : value.value()));
            });
            if (!review.scope().byBaseSettings()) {
                routes += review.coverage().routes();
                one.get("coverage", "unread").items().forEach(item -> unread.add(named(item, review)));
            }
        }
        json.put("coverage", new TreeMap<>(Map.of("routes", routes, "unread", unread)));
        json.put(
                "clusters",
                reviews.stream()
                        .map(review -> review.scope().cluster())
                        .distinct()
                        .toList());
        return json;
    }

    private static @Nullable Object named(Json entry, Review review) {
        return entry.isObject() && !entry.get("apiVersion").exists()
                ? Edits.with(entry, "cluster", review.scope().cluster()).value()
                : entry.value();
    }

    private static Map<String, Object> of(Review report) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put(
                "findings",
                report.findings().shown().keySet().stream()
                        .map(finding -> finding(report, finding))
                        .toList());
        if (report.isComparison()) {
            json.put(
                    "resolved",
                    report.findings().resolved().stream()
                            .map(finding -> finding(report, finding))
                            .toList());
            json.put(
                    "conditions",
                    report.writes().stream()
                            .flatMap(write -> Flip.in(write).stream())
                            .map(ReportJson::flip)
                            .toList());
            json.put(
                    "policies",
                    report.impact().policies().stream().map(ReportJson::policy).toList());
            json.put(
                    "requests",
                    report.impact().reroutings().stream().map(Rerouting::toJson).toList());
        }
        json.put(
                "objects",
                report.writes().stream()
                        .map(Change::after)
                        .filter(Objects::nonNull)
                        .map(ReportJson::object)
                        .toList());
        json.put(
                "deleted",
                report.writes().stream()
                        .filter(write -> write.type() == Change.Type.DELETE)
                        .map(write -> write.ref().locator())
                        .toList());
        json.put("events", report.events());
        json.put("skipped", report.skipped());
        json.put("coverage", report.coverage().toJson());
        if (!report.members().byMember().isEmpty()) {
            json.put("members", report.members().toJson());
        }
        return json;
    }

    private static Map<String, @Nullable Object> finding(Review report, Finding finding) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>(finding.toJson());
        json.put("source", report.source(finding).map(Source::toString).orElse(null));
        Standing standing = report.findings().shown().getOrDefault(finding, Standing.OPEN);
        if (standing != Standing.OPEN) {
            json.put("accepted", true);
            json.put("acceptedByChange", standing == Standing.ACCEPTED_BY_CHANGE);
        }
        Optional.ofNullable(finding.witness()).ifPresent(witness -> json.put("witness", witness.command()));
        return json;
    }

    private static Map<String, Object> flip(Flip flip) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", flip.object().locator());
        json.put("type", flip.type());
        json.put("before", flip.before());
        json.put("after", flip.after());
        json.put("reason", flip.reason());
        return json;
    }

    private static Map<String, Object> policy(PolicyChange change) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", change.route().locator());
        json.put("kind", change.kind().name());
        json.put("attached", change.attached());
        json.put(
                "paths",
                change.paths().stream()
                        .map(path -> path.nodes().stream().map(Node::locator).toList())
                        .toList());
        json.put(
                "before",
                change.before().stream().map(Effective.Setting::toJson).toList());
        json.put("after", change.after().stream().map(Effective.Setting::toJson).toList());
        return json;
    }

    private static @Nullable Object object(Resource object) {
        Json json = object.json();
        drop(json.get("metadata"), UNSTEADY);
        json.get("status", "conditions").items().forEach(condition -> drop(condition, Set.of("lastTransitionTime")));
        return object.ref().kind().equals(Kind.SECRET) ? Redaction.of(sorted(json)) : sorted(json);
    }

    // Resource.json() parses afresh, so these maps are ours to change.
    private static void drop(Json object, Set<String> keys) {
        if (object.value() instanceof Map<?, ?> members) {
            members.keySet().removeAll(keys);
        }
    }

    private static @Nullable Object sorted(Json json) {
        if (json.isList()) {
            return json.items().stream().map(ReportJson::sorted).toList();
        }
        if (!json.isObject()) {
            return json.value();
        }
        Map<String, @Nullable Object> members = new TreeMap<>();
        json.fields().forEach((key, member) -> members.put(key, sorted(member)));
        return members;
    }
}
