package dev.serai.review;

import dev.serai.fleet.Problem;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the routes would write to each member of a fleet. */
public record MemberChanges(SortedMap<String, List<Change>> byMember) {
    static final MemberChanges NONE = new MemberChanges(Collections.emptySortedMap());

    private static final Kind SET = Kind.parse("ConstraintSet.serai.dev");
    private static final int NAMED = 10;
    private static final int WIDTH = 110;

    /** For a check without {@code --fleet}, which would otherwise pass over the sets in silence. */
    public static Stream<Finding> unjudged(Manifests manifests) {
        return manifests.all().stream()
                .filter(manifest -> manifest.ref().kind().equals(SET))
                .flatMap(set -> Stream.concat(
                        Problem.in(set.json()).stream()
                                .map(problem -> Finding.of(
                                        set.ref(), Finding.Severity.ERROR, Reason.Invalid.name(), problem.sentence())),
                        Stream.of(Finding.of(
                                set.ref(),
                                Finding.Severity.WARNING,
                                Reason.NoMembers.name(),
                                "its members were not judged; say with --fleet where they are listed"))));
    }

    /** Members that change alike stand together. */
    public Stream<String> lines() {
        Map<List<String>, List<String>> alike = new LinkedHashMap<>();
        byMember.forEach((member, changes) -> alike.computeIfAbsent(
                        changes.stream().flatMap(MemberChanges::lines).toList(), same -> new ArrayList<>())
                .add(member));
        return alike.entrySet().stream()
                .flatMap(group -> Stream.concat(Stream.of(names(group.getValue())), group.getKey().stream()));
    }

    public List<Map<String, Object>> toJson() {
        List<Map<String, Object>> members = new ArrayList<>();
        byMember.forEach((member, changes) -> members.add(new TreeMap<>(Map.of(
                "member", member,
                "gains", locators(changes, Change.Type.CREATE),
                "changes", locators(changes, Change.Type.UPDATE),
                "loses", locators(changes, Change.Type.DELETE)))));
        return members;
    }

    private static List<String> locators(List<Change> changes, Change.Type type) {
        return changes.stream()
                .filter(change -> change.type() == type)
                .map(change -> change.ref().locator())
                .toList();
    }

    private static String names(List<String> members) {
        return String.join(", ", members.subList(0, Math.min(members.size(), NAMED)))
                + (members.size() > NAMED ? " and " + (members.size() - NAMED) + " more" : "");
    }

    private static Stream<String> lines(Change change) {
        Json spec = change.latest().json().get("spec");
        Object action = spec.isObject() ? spec.get("enforcementAction").value() : null;
        String object = change.ref() + (action == null ? "" : " (" + action + ")");
        return switch (change.type()) {
            case CREATE -> Stream.of("  gains " + object);
            case DELETE -> Stream.of("  loses " + object);
            case UPDATE ->
                Stream.concat(
                        Stream.of("  changes " + change.ref()),
                        change.differences().stream()
                                .filter(difference -> !difference.path().equals("metadata.generation"))
                                .map(difference -> "    " + Text.cut(difference.toString(), WIDTH)));
        };
    }
}
