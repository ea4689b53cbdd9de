package dev.serai.camel.routes;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.cli.Invocation;
import dev.serai.cli.RunningSerai;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Route templates, Kamelets, timers and requeues, on a real server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TemplatesAndTimersIT {
    private static final String TEMPLATE = """
            - routeConfiguration:
                id: lenient
                onException: [{onException: {exception: [java.io.IOException], handled: {constant: true}}}]
            - routeTemplate:
                id: mirror
                parameters: [{name: kind}, {name: suffix, defaultValue: copy}]
                from:
                  uri: cluster:watch
                  parameters: {kind: "{{kind}}", namespace: "{{here}}", deletions: false}
                  steps:
                    - setBody: {id: build, jq: '{metadata: {name: (.metadata.name + "-{{suffix}}")}, data: {version: "%s"} }'}
                    - to: cluster:apply?kind=ConfigMap&namespace={{here}}&whole=data&owned=true
            """;
    private static final String INSTANCES = """
            - templatedRoute:
                routeTemplateRef: mirror
                parameters: [{name: kind, value: ServiceAccount}]
            - templatedRoute:
                routeTemplateRef: mirror
                routeId: mirror-limits
                parameters: [{name: kind, value: LimitRange}, {name: suffix, value: limits}]
            """;
    private static final String SOURCE = """
            apiVersion: camel.apache.org/v1
            kind: Kamelet
            metadata: {name: objects}
            spec:
              definition: {required: [kind], properties: {kind: {type: string}}}
              template:
                from:
                  uri: cluster:watch?kind={{kind}}&namespace={{here}}&deletions=false
                  steps: [{to: "kamelet:sink"}]
            """;
    private static final String ACTION = """
            apiVersion: camel.apache.org/v1
            kind: Kamelet
            metadata: {name: note}
            spec:
              definition: {properties: {name: {type: string}, text: {type: string, default: hello}}}
              template:
                beans: [{name: word, type: "#class:java.lang.StringBuilder"}]
                from:
                  uri: kamelet:source
                  steps:
                    - bean: {ref: "{{word}}", method: length}
                    - setBody: {jq: '{data: {text: "{{text}}"} }'}
                    - to: cluster:apply?kind=ConfigMap&namespace={{here}}&name={{name}}&whole=data
                    - to: kamelet:sink
            """;
    private static final String MINE = """
            - route:
                id: quotas
                routeConfigurationId: lenient
                from:
                  uri: kamelet:objects?kind=ResourceQuota
                  steps:
                    - kamelet: {name: note, parameters: {name: second, text: again}}
                    - to: kamelet:note?name=first
                    - throwException: {exceptionType: java.io.IOException, message: planted}
            - route:
                id: tick
                from:
                  uri: timer:tick?period=200&delay=0&includeMetadata=true
                  steps:
                    - validate: {simple: "${exchangeProperty.CamelTimerName} == 'tick'"}
                    - to: cluster:list?kind=Role.rbac.authorization.k8s.io&namespace={{here}}
            - route:
                id: expire
                from:
                  uri: cluster:watch?kind=PodTemplate&namespace={{here}}&deletions=false
                  steps:
                    - to: cluster:requeue?at=${body[metadata][creationTimestamp]}&after=${body[metadata][labels][ttl]}
                    - filter:
                        simple: ${header.CamelClusterDue}
                        steps: [{to: "cluster:delete?kind=PodTemplate&namespace={{here}}"}]
            """;

    private TestCluster cluster;
    private String namespace;
    private Path routes;
    private RunningSerai serai;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        routes = folder;
        RouteDir.write(routes, "templates", TEMPLATE.formatted("1"));
        RouteDir.write(routes, "instances", INSTANCES);
        RouteDir.write(routes, "mine", MINE);
        Files.writeString(routes.resolve("objects.kamelet.yaml"), SOURCE);
        Files.writeString(routes.resolve("note.kamelet.yaml"), ACTION);
        serai = RunningSerai.start(
                cluster, "--routes=" + routes, "--jobs=instances,mine,templates", "-p=here=" + namespace);
    }

    @AfterAll
    void stop() {
        serai.close();
    }

    @Test
    void anEditOfATemplateReachesItsRoutesAndABrokenOneLeavesThemRunning() {
        create("ServiceAccount", "robot");
        create("LimitRange", "small");
        eventually()
                .until(() -> data("robot-copy", "version").equals("1")
                        && data("small-limits", "version").equals("1"));

        RouteDir.write(routes, "templates", "- routeTemplate: [");
        eventually().until(() -> !serai.routes().errors().isEmpty());
        create("ServiceAccount", "second");
        eventually().until(() -> data("second-copy", "version").equals("1"));

        RouteDir.write(routes, "templates", TEMPLATE.formatted("2"));
        eventually()
                .until(() -> data("robot-copy", "version").equals("2")
                        && serai.routes().errors().isEmpty());
        assertThat(serai.passes("instances-mirror"))
                .isNotEmpty()
                .noneMatch(pass -> pass.outcome() == PassOutcome.FAILED);
    }

    @Test
    void kameletsStartARouteAndActInIt() {
        create("ResourceQuota", "quota");

        eventually()
                .until(() -> data("first", "text").equals("hello")
                        && data("second", "text").equals("again"));
        eventually()
                .untilAsserted(() -> assertThat(serai.passes("quotas-objects"))
                        .anySatisfy(pass ->
                                assertThat(pass.through()).containsExactly("quotas", "quotas-note", "quotas-note-2"))
                        .noneMatch(pass -> pass.outcome() == PassOutcome.FAILED));
    }

    @Test
    void eachTickIsATracedPassOnTheLeaderAlone() {
        eventually().until(() -> serai.passes("tick").size() > 2);
        assertThat(serai.passes("tick"))
                .allSatisfy(pass -> assertThat(pass.cause()).contains("timer"))
                .anySatisfy(pass -> assertThat(pass.reads()).isNotEmpty());

        serai.component().lead(false);
        try {
            serai.awaitRest();
            long last = serai.passes("tick").size();
            eventually()
                    .during(Duration.ofMillis(700))
                    .until(() -> serai.passes("tick").size() == last);
        } finally {
            serai.component().lead(true);
        }
    }

    @Test
    void anObjectExpiresWithNothingElseToBringAPass() {
        for (String ttl : List.of("3s", "7d")) {
            cluster.create(
                    "{apiVersion: v1, kind: PodTemplate, metadata: {namespace: %s, name: ttl-%2$s, labels: {ttl: %2$s}}, template: {spec: {containers: [{name: a, image: a}]}}}"
                            .formatted(namespace, ttl));
        }

        eventually()
                .untilAsserted(() -> assertThat(cluster.list("PodTemplate", namespace))
                        .map(each -> each.get("metadata", "name").text())
                        .containsExactly("ttl-7d"));
    }

    @Test
    void theirRolesAreDerived() {
        Invocation rbac = Invocation.of(
                "routes", "rbac", routes, "--jobs=instances,mine,templates", "--only=home", "-p=here=shop");

        assertThat(rbac.out())
                .as(rbac.err())
                .contains(
                        "serviceaccounts",
                        "limitranges",
                        "resourcequotas",
                        "podtemplates",
                        "[roles]",
                        "first",
                        "second");
    }

    private void create(String kind, String name) {
        cluster.create(
                "{apiVersion: v1, kind: %s, metadata: {namespace: %s, name: %s}}".formatted(kind, namespace, name));
    }

    private String data(String name, String key) {
        return cluster.get("ConfigMap", namespace, name).get("data", key).text();
    }
}
