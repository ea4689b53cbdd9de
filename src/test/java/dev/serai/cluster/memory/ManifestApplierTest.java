package dev.serai.cluster.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.manifests.ManifestText;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManifestApplierTest {
    private static final Kind POLICY = Kind.parse("GatewayTLSPolicy.gateway.flomesh.io");

    private final ManifestCluster cluster = new ManifestCluster("test");

    @Test
    void anEditKeepsWhatOthersAddedAndDropsWhatTheFileDropped() {
        feed("{apiVersion: gateway.flomesh.io/v1alpha1, kind: GatewayTLSPolicy, spec: {a: 1, b: 1},"
                + " metadata: {name: p, uid: u, creationTimestamp: '2020-01-01T00:00:00Z', labels: {mine: x}}}");
        edit("p", "{'metadata':{'finalizers':['a.b/c'],'labels':{'theirs':'x'}},'spec':{'c':1}}");
        cluster.updateStatus(get("p"), merged(get("p"), "{'status':{'seen':true}}"));

        feed(policy("p", "{a: 2}"));

        Json stored = get("p").json();
        Metadata metadata = Metadata.of(stored);
        assertThat(stored.get("spec")).isEqualTo(json("{'a':2,'c':1}"));
        assertThat(stored.get("status", "seen").bool()).isTrue();
        assertThat(get("p").uid()).isEqualTo("u");
        assertThat(metadata.created()).isEqualTo("2020-01-01T00:00:00Z");
        assertThat(metadata.labels()).containsOnlyKeys("theirs");
        assertThat(metadata.finalizers()).containsExactly("a.b/c");
        assertThat(metadata.generation()).isEqualTo(3);
    }

    @Test
    void objectsOfOneFeedTieAsNewestUntilALaterOneJoinsThem() {
        feed(policy("x", "{}") + policy("y", "{}"));
        assertThat(List.of(created("x"), created("y"))).containsOnly(Instant.MAX);

        feed(policy("x", "{}") + policy("y", "{}") + policy("b", "{}"));
        feed(policy("x", "{}") + policy("y", "{}") + policy("b", "{}") + policy("a", "{}"));

        assertThat(created("x")).isEqualTo(created("y")).isBefore(created("b"));
        assertThat(created("b")).isBefore(created("a"));
    }

    @Test
    void whatTheFilesLackIsDeletedWithWhatItOwnsButWaitsForFinalizers() {
        feed(policy("free", "{}") + policy("held", "{}"));
        edit("held", "{'metadata':{'finalizers':['a.b/c']}}");
        cluster.create(json("{'apiVersion':'v1','kind':'ConfigMap','metadata':{'name':'c','namespace':'default',"
                + "'ownerReferences':[{'uid':'" + get("free").uid() + "'}]}}"));

        feed("");

        assertThat(cluster.objects()).extracting(object -> object.ref().name()).containsExactly("held");
        assertThat(Metadata.of(get("held").json()).terminating()).isTrue();
        feed(policy("held", "{}"));
        assertThat(Metadata.of(get("held").json()).terminating()).isFalse();
    }

    @Test
    void admissionSeesEachChangeOnceAndItsPatchIsTheOnlyWrite() {
        List<String> asked = new ArrayList<>();
        for (String files : List.of(policy("p", "{}"), policy("p", "{}"), policy("p", "{a: 1}"), "")) {
            cluster.feed(ManifestText.read(files), request -> {
                asked.add(request.operation() + " " + request.object().get("spec"));
                return new AdmissionAnswer.Allowed(List.of(new Patch(List.of("spec", "tier"), "gold")));
            });
            cluster.writes().stream().map(Change::differences).forEach(written -> asked.add(written.toString()));
        }

        assertThat(asked)
                .containsExactly(
                        "CREATE {}", "[+ spec.tier: \"gold\"]", "UPDATE {\"tier\":\"gold\",\"a\":1}", "DELETE null");
    }

    @Test
    void aRefusalIsFinalOnlyOnceEverythingElseIsIn() {
        List<Finding> refusals = cluster.feed(
                ManifestText.read(policy("a", "{needs: b}")
                        + policy("b", "{needs: c}")
                        + policy("c", "{}")
                        + policy("d", "{needs: nothing}")),
                this::needsAnother);

        assertThat(refusals)
                .containsExactly(Finding.of(ref("d"), Finding.Severity.ERROR, "AdmissionDenied", "no nothing"));
        assertThat(cluster.objects()).extracting(object -> object.ref().name()).containsExactly("a", "b", "c");
    }

    @Test
    void aFieldOfTheWrongTypeChangesNothing() {
        feed(policy("a", "{}"));
        List<Resource> before = cluster.objects();

        assertThatThrownBy(() -> feed(policy("a", "{x: 1}") + policy("b", "{config: {mTLS: 'true'}}")))
                .hasMessageStartingWith("<stdin>:4: in GatewayTLSPolicy default/b, spec.config.mTLS must be true or");
        assertThat(cluster.objects()).isEqualTo(before);
    }

    @Test
    void anUnknownKindArrivesWithItsFirstObjectAndAnOldVersionIsServedAsTheNew() {
        Cache widgets = cluster.follow(Scope.all(Kind.parse("Widget.example.com")));
        assertThat(widgets.state().phase()).isEqualTo(Cache.Phase.ABSENT);

        feed("{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}\n---\n"
                + "{apiVersion: gateway.networking.k8s.io/v1beta1, kind: Gateway, metadata: {name: g}}");

        assertThat(widgets.state().phase()).isEqualTo(Cache.Phase.LISTED);
        assertThat(widgets.find(Query.ALL)).hasSize(1);
        assertThat(cluster.objects().get(0).json().get("apiVersion").text()).isEqualTo("gateway.networking.k8s.io/v1");
    }

    @Test
    void filesLaidOverAnotherClusterLeaveItAlone() {
        feed(policy("edited", "{a: 1, b: 1}") + policy("other", "{}"));
        List<Resource> before = cluster.objects();
        ManifestCluster over = ManifestCluster.over(cluster);

        over.feed(ManifestText.read(policy("edited", "{a: 2}")), request -> AdmissionAnswer.UNCHANGED);
        over.delete(over.fetch(ref("other")).orElseThrow());

        assertThat(over.follow(Scope.all(POLICY)).find(Query.ALL))
                .singleElement()
                .satisfies(edited -> {
                    assertThat(edited.json().get("spec")).isEqualTo(json("{'a':2}"));
                    assertThat(edited.uid()).isEqualTo(get("edited").uid());
                });
        assertThat(cluster.objects()).isEqualTo(before);
    }

    private AdmissionAnswer needsAnother(AdmissionRequest request) {
        String needed = request.object().get("spec", "needs").text();
        return needed.isEmpty() || cluster.fetch(ref(needed)).isPresent()
                ? AdmissionAnswer.UNCHANGED
                : new AdmissionAnswer.Denied(403, "no " + needed);
    }

    private void feed(String files) {
        assertThat(cluster.feed(ManifestText.read(files), request -> AdmissionAnswer.UNCHANGED))
                .isEmpty();
    }

    private void edit(String name, String patch) {
        cluster.update(get(name), merged(get(name), patch));
    }

    private Resource get(String name) {
        return cluster.fetch(ref(name)).orElseThrow();
    }

    private Instant created(String name) {
        return Metadata.of(get(name).json()).created();
    }

    private static Json merged(Resource object, String patch) {
        return Json.of(MergePatch.apply(object.json(), json(patch)));
    }

    private static Json json(String text) {
        return JsonText.parse(text.replace('\'', '"'));
    }

    private static Ref ref(String name) {
        return new Ref(POLICY, "default", name);
    }

    private static String policy(String name, String spec) {
        return "---\n{apiVersion: gateway.flomesh.io/v1alpha1, kind: GatewayTLSPolicy, metadata: {name: '%s'}, spec: %s}\n"
                .formatted(name, spec);
    }
}
