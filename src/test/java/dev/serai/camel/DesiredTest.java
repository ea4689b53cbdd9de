package dev.serai.camel;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import java.util.List;
import org.junit.jupiter.api.Test;

class DesiredTest {
    private static final Json SENT = yaml("{metadata: {name: a}, spec: {kept: 1, pruned: 2}}");
    private static final Json STORED = yaml("{metadata: {name: a, uid: u}, spec: {kept: 1, defaulted: 3}}");

    @Test
    void wholeFieldsAreReplacedOrRemovedAndTheRestIsMerged() {
        Desired desired = new Desired(
                yaml("{metadata: {labels: {ours: a, old: null}}, spec: {match: {x: 1}}}"),
                List.of("spec.match", "spec.parameters"),
                kind("1"));

        assertThat(
                        desired.over(
                                yaml(
                                        "{metadata: {labels: {theirs: b, old: c}}, spec: {match: {y: 2}, parameters: {z: 3}, other: 4}}")))
                .isEqualTo(yaml("{metadata: {labels: {theirs: b, ours: a}}, spec: {match: {x: 1}, other: 4}}"));
    }

    @Test
    void whatTheServerMadeOfItIsAcceptedWhileOthersWriteElsewhere() {
        Desired desired = new Desired(SENT, List.of("spec"), kind("1"));
        assertThat(desired.isMetBy(STORED)).isFalse();

        Json accepted = desired.accepting(STORED);

        assertThat(desired.isMetBy(accepted)).isTrue();
        assertThat(desired.isMetBy(edited(accepted, "{status: {n: 1}, metadata: {labels: {a: b}}}")))
                .isTrue();
    }

    @Test
    void acceptanceEndsWithAnEditANewWishOrANewSchema() {
        Desired desired = new Desired(SENT, List.of("spec"), kind("1"));
        Json accepted = desired.accepting(STORED);

        assertThat(desired.isMetBy(edited(accepted, "{spec: {added: 1}}"))).isFalse();
        assertThat(new Desired(edited(SENT, "{spec: {pruned: 9}}"), List.of("spec"), kind("1")).isMetBy(accepted))
                .isFalse();
        assertThat(new Desired(SENT, List.of("spec"), kind("2")).isMetBy(accepted))
                .isFalse();
    }

    private static Json edited(Json object, String patch) {
        return Json.of(MergePatch.apply(object, yaml(patch)));
    }

    private static KindInfo kind(String revision) {
        return new KindInfo(Kind.parse("Thing.example.com"), "v1", "things", false, true, List.of(), revision);
    }
}
