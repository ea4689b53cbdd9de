package dev.serai.cluster;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every {@link Cluster} promises. It is why routes give the same results on files as on a server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ClusterContract {
    private static final Kind WIDGET = Kind.parse("Widget.contract.serai.dev");
    private static final String CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: widgets.contract.serai.dev}
            spec:
              group: contract.serai.dev
              scope: Namespaced
              names: {kind: Widget, plural: widgets, shortNames: [wd]}
              versions:
                - {name: v1beta1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
                - name: v1
                  served: true
                  storage: true
                  subresources: {status: {}}
                  schema:
                    openAPIV3Schema:
                      type: object
                      properties:
                        status: {type: object, x-kubernetes-preserve-unknown-fields: true}
                        spec:
                          type: object
                          properties:
                            size: {type: integer}
                            parts:
                              type: array
                              items: {type: object, properties: {spare: {type: boolean, default: false}}}
            """;

    private Cluster cluster;
    private int namespaces;
    private String namespace;

    /** A cluster that has this CRD. */
    protected abstract Cluster open(String crd);

    @BeforeAll
    void openCluster() {
        cluster = open(CRD);
    }

    @AfterAll
    void closeCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @BeforeEach
    void createNamespace() {
        namespace = "contract-" + ++namespaces;
        cluster.create(yaml("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(namespace)));
    }

    @Test
    void describesKindsAtTheirPreferredVersion() {
        assertThat(cluster.describe(WIDGET).orElseThrow())
                .usingRecursiveComparison()
                .ignoringFields("revision")
                .isEqualTo(new KindInfo(WIDGET, "v1", "widgets", true, true, List.of("wd"), ""));
        assertThat(cluster.describe(Kind.NAMESPACE).orElseThrow().namespaced()).isFalse();
        assertThat(cluster.describe(Kind.CONFIG_MAP).orElseThrow().hasStatus()).isFalse();
    }

    @Test
    void aKindThatIsNotInstalledIsEmptyAndTakesNoObject() throws InterruptedException {
        Kind missing = Kind.parse("Gadget.contract.serai.dev");
        Cache cache = follow(Scope.all(missing));

        assertThat(cluster.describe(missing)).isEmpty();
        assertThat(cluster.fetch(new Ref(missing, namespace, "a"))).isEmpty();
        assertThat(cache.state().phase()).isEqualTo(Cache.Phase.ABSENT);
        assertThat(cache.find(Query.ALL)).isEmpty();
        assertFails(404, () -> cluster.create(with(widget("a"), "kind: Gadget")));
    }

    @Test
    void aNamespaceIsLabelledWithItsName() {
        Resource stored = cluster.fetch(new Ref(Kind.NAMESPACE, "", namespace)).orElseThrow();

        assertThat(Metadata.of(stored.json()).labels()).containsEntry("kubernetes.io/metadata.name", namespace);
    }

    @Test
    void createDefaultsPrunesAndLeavesStatusOut() {
        Resource created = cluster.create(
                with(widget("a"), "{spec: {size: 9007199254740993, typo: 1, parts: [{}]}, status: {ready: true}}"));

        assertThat(created.json().get("spec")).isEqualTo(yaml("{size: 9007199254740993, parts: [{spare: false}]}"));
        assertThat(created.json().get("status").exists()).isFalse();
        assertThat(created.uid()).isNotEmpty();
        assertThat(generation(created)).isEqualTo(1);
        assertThat(cluster.fetch(created.ref()).orElseThrow().json()).isEqualTo(created.json());
    }

    @Test
    void createRefusesATakenNameNoNameAndAWrongType() {
        cluster.create(widget("a"));

        assertFails(409, () -> cluster.create(widget("a")));
        assertFails(422, () -> cluster.create(widget("")));
        assertFails(422, () -> cluster.create(with(widget("b"), "spec: {size: large}")));
    }

    @Test
    void theGenerationCountsChangesOfContentOnly() {
        Resource created = cluster.create(widget("a"));
        Resource labelled = update(created, "metadata: {labels: {a: b}}");
        Resource reported = cluster.updateStatus(labelled, with(labelled.json(), "status: {ready: true}"));
        Resource resized = update(reported, "spec: {size: 2}");

        List<Resource> versions = List.of(created, labelled, reported, resized);
        assertThat(versions).extracting(ClusterContract::generation).containsExactly(1L, 1L, 1L, 2L);
        assertThat(versions.stream().map(Resource::version).toList()).isSorted().doesNotHaveDuplicates();
        assertThat(versions).extracting(Resource::uid).containsOnly(created.uid());
    }

    @Test
    void statusAndTheRestAreWrittenApart() {
        Resource created = cluster.create(widget("a"));

        Resource reported = cluster.updateStatus(created, with(created.json(), "{spec: {size: 2}, status: {a: 1}}"));
        assertThat(reported.json().get("spec")).isEqualTo(yaml("size: 1"));

        Resource updated = update(reported, "{spec: {size: null, parts: []}, status: {a: 2}}");
        assertThat(updated.json().get("spec")).isEqualTo(yaml("parts: []"));
        assertThat(updated.json().get("status")).isEqualTo(yaml("a: 1"));
    }

    @Test
    void anUpdateThatStoresTheSameKeepsTheVersion() {
        Resource created = cluster.create(widget("a"));

        assertThat(update(created, "spec: {pruned: 1}").version()).isEqualTo(created.version());
    }

    @Test
    void aStaleVersionConflictsAndADeletedObjectIsNotFound() {
        Resource stale = cluster.create(widget("a"));
        Resource latest = update(stale, "spec: {size: 2}");
        assertEveryWriteFails(409, stale);

        cluster.delete(latest);
        assertThat(cluster.fetch(latest.ref())).isEmpty();
        assertEveryWriteFails(404, latest);

        assertThat(cluster.create(widget("a")).uid()).isNotEqualTo(latest.uid());
        assertEveryWriteFails(409, latest);
    }

    @Test
    void aTerminatingObjectGoesWithItsLastFinalizer() throws InterruptedException {
        Cache cache = follow(new Scope(WIDGET, namespace, "", Selector.ALL));
        Resource created = cluster.create(with(widget("a"), "metadata: {finalizers: [serai.dev/a, serai.dev/b]}"));

        cluster.delete(created);
        Resource terminating = cache.find(Query.ALL).get(0);
        assertThat(Metadata.of(terminating.json()).terminating()).isTrue();
        assertThat(generation(terminating)).isEqualTo(2);

        Resource held = update(terminating, "metadata: {finalizers: [serai.dev/b]}");
        assertThat(cluster.fetch(created.ref())).isPresent();

        update(held, "metadata: {finalizers: []}");
        assertThat(cache.find(Query.ALL)).isEmpty();
        assertThat(cluster.fetch(created.ref())).isEmpty();
    }

    @Test
    void aCacheHoldsItsScopeAndEveryWriteAsItReturns() throws InterruptedException {
        Resource early = cluster.create(with(widget("early"), "metadata: {labels: {tier: web}}"));
        Resource outside = cluster.create(widget("outside"));
        Scope scope = new Scope(WIDGET, namespace, "", Selector.parse("tier=web"));
        Cache cache = follow(scope);
        List<String> heard = listen(cache);
        assertThat(cluster.follow(scope)).isSameAs(cache);
        assertThat(names(cache)).containsExactly("early");

        Resource inside = update(outside, "metadata: {labels: {tier: web}}");
        assertThat(names(cache)).containsExactly("early", "outside");
        update(inside, "spec: {size: 2}");
        update(early, "metadata: {labels: null}");
        assertThat(names(cache)).containsExactly("outside");

        await().during(Duration.ofMillis(200))
                .untilAsserted(
                        () -> assertThat(heard).containsExactly("create outside", "update outside", "delete early"));
    }

    private Cache follow(Scope scope) throws InterruptedException {
        Cache cache = cluster.follow(scope);
        cache.awaitStart(Duration.ofSeconds(30));
        return cache;
    }

    private Resource update(Resource current, String patch) {
        return cluster.update(current, with(current.json(), patch));
    }

    private Json widget(String name) {
        return yaml(
                "{apiVersion: contract.serai.dev/v1, kind: Widget, metadata: {namespace: %s, name: '%s'}, spec: {size: 1}}"
                        .formatted(namespace, name));
    }

    private void assertEveryWriteFails(int code, Resource object) {
        assertFails(code, () -> update(object, "spec: {size: 3}"));
        assertFails(code, () -> cluster.updateStatus(object, with(object.json(), "status: {a: 1}")));
        assertFails(code, () -> cluster.delete(object));
    }

    private static void assertFails(int code, ThrowingCallable write) {
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(write)
                .satisfies(failure ->
                        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code));
    }

    private static Json with(Json object, String patch) {
        return Json.of(MergePatch.apply(object, yaml(patch)));
    }

    private static long generation(Resource object) {
        return Metadata.of(object.json()).generation();
    }

    private static List<String> names(Cache cache) {
        return cache.find(Query.ALL).stream().map(object -> object.ref().name()).toList();
    }

    private static List<String> listen(Cache cache) {
        List<String> heard = new CopyOnWriteArrayList<>();
        cache.addListener(new Cache.Listener() {
            @Override
            public void changed(Cache source, Change change) {
                heard.add(change.type() + " " + change.ref().name());
            }

            @Override
            public void stateChanged(Cache source) {
                heard.add(source.state().toString());
            }
        });
        return heard;
    }
}
