package dev.serai.fleet;

import static dev.serai.fleet.TestHub.constraint;
import static dev.serai.fleet.TestHub.template;
import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A hub and three members in memory, whose passes run in any order while the set is edited. Rego with "bad" in it is
 * rejected everywhere, and with "new" only on c.
 */
class RolloutTest {
    private static final List<String> MEMBERS = List.of("a", "b", "c");
    private static final Marks MARKS = new Marks("hub", "ns", "", "secret", "crd");

    private final Map<String, Map<Ref, Json>> held = new TreeMap<>();
    private final Map<String, MemberReport> reports = new TreeMap<>();
    private List<Revision> stored = List.of();
    private Json set;
    private int generation;

    static LongStream seeds() {
        return LongStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noEditLeavesAMemberWithoutItsConstraintOrWithARejectedTemplate(long seed) {
        Random random = new Random(seed);
        edit("", "package first", constraint("c0", "x"));
        settle();
        for (int i = 1; i <= 12; i++) {
            String rego = "package " + List.of("good", "bad", "new").get(random.nextInt(3)) + random.nextInt(3);
            String rule = constraint("c" + random.nextInt(2), "v" + i);
            edit(
                    random.nextInt(3) == 0 ? "a" : "",
                    rego,
                    random.nextInt(4) == 0 ? rule.replace("label:", "typo:") : rule);
            for (int step = random.nextInt(16); step > 0; step--) {
                pass(random.nextInt(4));
                assertThat(MEMBERS)
                        .allSatisfy(member ->
                                assertThat(specs(member)).contains("label\":\"").doesNotContain("typo"));
                assertThat(specs("b") + specs("c")).doesNotContain("bad");
            }
            assertThat(stored).hasSizeLessThan(10);
        }
        settle();
        assertThat(specs("a")).doesNotContain("bad");
        assertThat(specs("c")).doesNotContain("new");

        edit("", "package last", constraint("last", "x"));
        settle();
        assertThat(reports.values()).allMatch(report -> report.sets().get("set").enforced());
        assertThat(held.values()).allMatch(objects -> objects.size() == 2);
    }

    @Test
    void aMemberThatAloneRejectsATemplateGoesBackAlone() {
        edit("", "package first", constraint("rule", "old"));
        settle();
        edit("", "package new", constraint("rule", "fresh"));
        settle();

        assertThat(specs("b")).contains("package new", "fresh");
        assertThat(specs("c")).contains("package first", "old");
        assertThat(reports.get("c").sets().get("set").trouble().reason()).isEqualTo("RejectedByGatekeeper");
    }

    @Test
    void withoutItsRevisionsAStagedSetLeavesTheOtherMembersAsTheyAre() {
        edit("", "package first", constraint("rule", "old"));
        settle();
        stored = List.of();
        edit("a", "package second", constraint("other", "fresh"));
        settle();

        assertThat(specs("a")).contains("second", "fresh").doesNotContain("old");
        assertThat(specs("b")).contains("first", "old");
        assertThat(reports.get("b").sets().get("set").trouble().reason()).isEqualTo("NoEarlierRevision");
    }

    @Test
    void constraintsDoNotWaitForATemplateWhoseNameIsTaken() {
        Json theirs = yaml(template("K8sNeedsLabel", "package theirs"));
        held.put("a", new HashMap<>(Map.of(Ref.of(theirs), theirs)));
        edit("", "package ours", constraint("rule", "x"));
        settle();

        assertThat(specs("a")).contains("package theirs", "deny");
        assertThat(reports.get("a").sets().get("set").trouble().reason()).isEqualTo("NameTaken");
        assertThat(specs("b")).contains("package ours", "deny");
    }

    private void edit(String only, String rego, String constraint) {
        set = yaml(
                "{metadata: {name: set, uid: u, generation: %d}, spec: {clusterSelector: {}, updateSelector: {%s}, objects: [%s, %s]}}"
                        .formatted(
                                ++generation,
                                only.isEmpty() ? "" : "matchLabels: {name: " + only + "}",
                                template("K8sNeedsLabel", rego),
                                constraint));
    }

    private void settle() {
        for (int i = 0; i < 40; i++) {
            pass(i % 4);
        }
    }

    private void pass(int which) {
        History history = History.of(ConstraintSet.of(set), stored, true);
        if (which < MEMBERS.size()) {
            sync(MEMBERS.get(which), history);
            return;
        }
        stored = new Rollout(history, new ArrayList<>(reports.values()), Instant.EPOCH)
                .revisions(set).stream()
                        .map(object ->
                                MergePatch.apply(Json.of(object), yaml("metadata: {ownerReferences: [{uid: u}]}")))
                        .map(object -> Revision.of(Json.of(object)).orElseThrow())
                        .toList();
    }

    // As on a real member, a pass that writes is run again before it removes or reports.
    private void sync(String member, History history) {
        Map<Ref, Json> objects = held.computeIfAbsent(member, unused -> new HashMap<>());
        for (int round = 0; !plan(member, history).writes().isEmpty(); round++) {
            assertThat(round).isLessThan(4);
            plan(member, history).writes().forEach(write -> store(member, Json.of(write)));
        }
        Plan plan = plan(member, history);
        plan.removals()
                .forEach(gone -> objects.keySet()
                        .removeIf(ref -> ref.name()
                                .equals(Json.of(gone).get("metadata", "name").text())));
        reports.put(member, new MemberReport(member, true, true, Map.of("name", member), "", null, plan.progress()));
    }

    private void store(String member, Json write) {
        String spec = write.get("spec").toString();
        boolean rejected = spec.contains("bad") || spec.contains("new") && member.equals("c");
        Kind kind = Gatekeeper.kind(write.get("kind").text());
        Ref ref = new Ref(kind, "", write.get("metadata", "name").text());
        Json verdict = yaml("{apiVersion: %s/v1, status: {byPod: [{operations: [webhook], errors: [%s]}]}}"
                .formatted(kind.group(), rejected ? "{message: no good}" : ""));
        Json merged = Json.of(MergePatch.apply(held.get(member).getOrDefault(ref, Json.ABSENT), write));
        held.get(member).put(ref, Json.of(MergePatch.apply(merged, verdict)));
    }

    private Plan plan(String member, History history) {
        Map<Ref, Copy> copies = new HashMap<>();
        held.get(member).forEach((ref, object) -> copies.put(ref, Copy.of(object)));
        return new Plan(
                new Holdings(
                        member,
                        Map.of("name", member),
                        copies,
                        ref -> held.get(member).get(ref).get("spec"),
                        true,
                        new SyncedData(Set.of(), true)),
                MARKS,
                List.of(history));
    }

    private String specs(String member) {
        return held.get(member).values().stream()
                .map(object -> object.get("spec"))
                .toList()
                .toString();
    }
}
