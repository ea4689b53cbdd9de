package dev.serai.deploy;

import static dev.serai.deploy.ChartTest.ALL_JOBS;
import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.Invocation;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.Crds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Serai under a real kubelet. {@code src/test/pods/run} starts it; see docs/promises.md. */
public final class RealPods {
    private static final String KUSTOMIZED = "serai-system";
    private static final String CHARTED = "policy";
    private static final String TEAM = "team";
    private static final String IDENTITY = "65532:65532";
    private static final String HELLO = """
            - from:
                uri: cluster:watch
                parameters: {kind: ServiceAccount, namespace: default}
                steps: [{log: "{{greeting}}, ${body[metadata][name]}"}]
            """;

    private final Node node = new Node();
    private final Helm helm = new Helm(Node.KUBECONFIG, CHARTED);
    private final ShopInPods shop = new ShopInPods(node, CHARTED);
    private final Path released;
    private final String values;

    /** @param released a checkout of the last release, with its jar built */
    private RealPods(Path released) throws IOException {
        this.released = released;
        Path routes = Files.createTempDirectory("routes");
        Files.writeString(routes.resolve("hello.yaml"), HELLO);
        Invocation rbac = Invocation.of(
                "routes",
                "rbac",
                routes,
                "--jobs=hello",
                "--only=home",
                "--operator-namespace",
                CHARTED,
                "-p",
                "greeting=Hello");
        assertThat(rbac.status()).as(rbac.err()).isZero();
        this.values = ALL_JOBS + """
                settings: {constraint-namespace: serai-system, greeting: "Hello $(ROUTES)"}
                routes: {hello: {text: %s, roles: %s}}
                catalogues: {acme: "[{group: acme.example, kind: LoginPolicy, attach: [targetRefs], targets: [Gateway]}]"}
                policyKinds: [loginpolicies.acme.example]
                """.formatted(JsonText.write(HELLO), JsonText.write(rbac.out()));
    }

    /** Takes the release's image, a checkout of the last release, and a static busybox. */
    public static void main(String[] arguments) throws Throwable {
        Awaitility.setDefaultPollInterval(Duration.ofMillis(500));
        RealPods test = new RealPods(Path.of(arguments[1]));
        Images images = new Images(Path.of(arguments[0]));
        images.loadRelease();
        images.loadWithJar("serai:released", test.released.resolve("target/serai.jar"));
        images.loadPause(Path.of(arguments[2]));
        Crds.install(test.node.admin(), Crds.standIns().values());

        test.step("An upgrade from the last release rewrites nothing", test::upgrade);
        test.step("Helm takes that install over, and uninstalls it", test::adopt);
        test.step("The chart alone runs the topology", test::install);
        test.step("Its values bring all jobs, a route and a catalogue", test::addJobs);
        test.step("A rolling restart fails no admission", test::restartUnderLoad);
        test.step("A broken route fails the upgrade, and no admission", test::breakRoute);
        test.step("Running pods follow an edit of the ConfigMap", test::editRoute);
        test.step("The pods that Camel K would make do the jobs", test::switchToCamelK);
        test.step("Their rolling restart fails no admission", test::restartUnderLoad);
        test.step("A team's own Integration runs beside them", test::addIntegration);
    }

    private void step(String name, ThrowingRunnable step) throws Throwable {
        System.out.println(name);
        Instant start = Instant.now();
        try {
            step.run();
        } catch (AssertionError | RuntimeException e) {
            System.out.println(node.kubectl("get", "pods,events", "--all-namespaces"));
            throw e;
        }
        System.out.println("  ok, " + Duration.between(start, Instant.now()).toSeconds() + " s");
    }

    private void upgrade() throws IOException {
        ShopInPods old = new ShopInPods(node, KUSTOMIZED);
        node.apply(node.kubectl("kustomize", released.resolve("k8s/deployment").toString())
                .replaceFirst("image: serai:.*", "image: serai:released"));
        node.awaitRollout(KUSTOMIZED);
        old.open();
        old.awaitRest();
        Map<String, Json> before = old.results();
        Json topology = old.topology();
        List<String> graph = old.graph();
        List<String> oldPods = node.pods(KUSTOMIZED);

        node.kubectl("apply", "--server-side", "-k", "k8s/deployment");
        node.awaitRollout(KUSTOMIZED);
        old.awaitRest();

        assertThat(node.pods(KUSTOMIZED)).doesNotContainAnyElementsOf(oldPods);
        assertThat(old.results()).containsExactlyInAnyOrderEntriesOf(before);
        // The graph may gain what the last release did not know.
        assertThat(old.topology().get("metadata", "uid")).isEqualTo(topology.get("metadata", "uid"));
        assertThat(old.graph()).containsAll(graph);
        assertThat(new AdmissionLoad(node.admin()).isServed()).isTrue();
        assertThat(node.identities()).containsExactly(IDENTITY, IDENTITY);
    }

    private void adopt() {
        ShopInPods adopted = new ShopInPods(node, KUSTOMIZED);
        Helm there = new Helm(Node.KUBECONFIG, KUSTOMIZED);
        Map<String, Json> before = adopted.results();

        underLoad(() -> {
            node.kubectl("delete", "-n", KUSTOMIZED, "configmap/serai-routes");
            there.install(ALL_JOBS, "--take-ownership", "--force-conflicts", "--wait");
            node.awaitRollout(KUSTOMIZED);
        });
        adopted.awaitRest();
        assertThat(adopted.results()).containsExactlyInAnyOrderEntriesOf(before);

        adopted.close();
        Json namespace = node.get(KUSTOMIZED, "namespace/" + KUSTOMIZED);
        assertThat(namespace.get("status", "phase").text()).isEqualTo("Active");
        assertThat(namespace.get("metadata", "labels").textFields())
                .containsEntry("pod-security.kubernetes.io/enforce", "restricted");
        there.run("uninstall", "serai", "--cascade=foreground", "--wait");
        assertThat(node.pods(KUSTOMIZED)).isEmpty();
        assertThat(node.kubectl("get", "clusterroles,roles,mutatingwebhookconfigurations", "-A", "-o=name"))
                .doesNotContain("serai");
    }

    private void install() throws IOException {
        node.kubectl("create", "namespace", CHARTED);
        node.kubectl("label", "namespace", CHARTED, "pod-security.kubernetes.io/enforce=restricted");
        helm.install("", "--wait");

        eventually(() -> assertThat(shop.topology().exists()).isTrue());
        assertThat(node.log(CHARTED, node.leader(CHARTED))).contains("Jobs: topology\n");
        assertThat(node.identities()).containsExactly(IDENTITY, IDENTITY);
    }

    private void addJobs() {
        helm.upgrade(values, "--wait");
        node.awaitRollout(CHARTED);
        shop.open();
        node.apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: loginpolicies.acme.example}
                spec:
                  group: acme.example
                  scope: Namespaced
                  names: {kind: LoginPolicy, plural: loginpolicies}
                  versions:
                    - {name: v1, served: true, storage: true,
                       schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                """);
        eventually(() -> node.apply("""
                {apiVersion: acme.example/v1, kind: LoginPolicy, metadata: {namespace: edge, name: acme-login},
                 spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]}}"""));

        eventually(() -> assertThat(shop.topology().toString()).contains("edge/acme-login"));
        eventually(() -> assertThat(node.log(CHARTED, node.leader(CHARTED))).contains("Hello $(ROUTES), default"));
        shop.awaitRest();
    }

    private void restartUnderLoad() {
        List<String> oldPods = node.pods(CHARTED);
        underLoad(() -> {
            node.kubectl("rollout", "restart", "-n", CHARTED, "deployment/serai");
            node.awaitRollout(CHARTED);
        });
        assertThat(node.pods(CHARTED)).doesNotContainAnyElementsOf(oldPods);
        shop.awaitRest();
    }

    private void breakRoute() {
        List<String> pods = node.pods(CHARTED);
        underLoad(() -> {
            assertThatThrownBy(() ->
                            helm.upgrade(values.replace("cluster:watch", "cluster:wotch"), "--wait", "--timeout=20s"))
                    .hasMessageContaining("UPGRADE FAILED");
            eventually(() -> assertThat(node.pods(CHARTED))
                    .filteredOn(pod -> !pods.contains(pod))
                    .singleElement()
                    .satisfies(pod -> assertThat(node.log(CHARTED, pod)).contains("hello.camel.yaml:", "wotch")));
            helm.run("rollback", "serai", "--wait");
            node.awaitRollout(CHARTED);
        });
        assertThat(node.pods(CHARTED)).isEqualTo(pods);
    }

    private void editRoute() {
        List<String> pods = node.pods(CHARTED);
        String patch =
                JsonText.write(Map.of("data", Map.of("hello.camel.yaml", HELLO.replace("{{greeting}}", "Edited"))));
        node.kubectl("patch", "-n", CHARTED, "configmap/serai-routes", "-p", patch);

        eventually(() -> assertThat(node.log(CHARTED, node.leader(CHARTED))).contains("Edited, default"));
        node.awaitRollout(CHARTED);
        assertThat(node.pods(CHARTED)).isEqualTo(pods);
    }

    private void switchToCamelK() throws IOException {
        shop.close();
        Crds.install(node.admin(), List.of(CamelK.crd()));
        // Forced, because of the edit.
        helm.upgrade(values + "workload: Integration", "--force-conflicts");
        eventually(() -> assertThat(node.pods(CHARTED)).isEmpty());
        node.apply(new CamelK(node.get(CHARTED, "integration/serai"), node::apply)
                .deployment()
                .toString());
        node.awaitRollout(CHARTED);

        shop.open();
        shop.awaitRest();
        assertThat(node.identities()).containsExactly(IDENTITY, IDENTITY);
    }

    private void addIntegration() throws IOException {
        String image = node.get(CHARTED, "integration/serai")
                .get("spec", "traits", "container", "image")
                .text();
        node.kubectl("create", "namespace", TEAM);
        node.apply(TeamRoutes.integration(Files.createTempDirectory("team"), TEAM, image));
        node.apply(new CamelK(node.get(TEAM, "integration/serai"), node::apply)
                .deployment()
                .toString());
        node.awaitRollout(TEAM);

        node.kubectl("label", "namespace", "kube-public", "example.com/team=public");

        eventually(() -> assertThat(node.get("kube-public", "resourcequota/pods")
                        .get("spec", "hard", "pods")
                        .text())
                .isEqualTo("7"));
        eventually(() -> assertThatThrownBy(
                        () -> node.apply("apiVersion: v1\nkind: LimitRange\nmetadata: {namespace: default, name: any}"))
                .hasMessageContaining("Use the quota"));
        assertThat(node.log(TEAM, node.leader(TEAM))).doesNotContain("403", "topology");
        assertThat(new AdmissionLoad(node.admin()).isServed()).isTrue();

        Process forward = new ProcessBuilder(
                        "kubectl",
                        "--kubeconfig=" + Node.KUBECONFIG,
                        "-n",
                        TEAM,
                        "port-forward",
                        "pod/" + node.leader(TEAM),
                        "8081")
                .start();
        try {
            eventually(() -> assertThat(Invocation.of(
                                    "trace", "namespace/kube-public", "--no-follow", "--url=http://127.0.0.1:8081")
                            .out())
                    .contains("create resourcequota/kube-public/pods"));
        } finally {
            forward.destroy();
        }
    }

    private void underLoad(Runnable disturbance) {
        int admissions = new AdmissionLoad(node.admin()).assertNoFailureDuring(disturbance);
        System.out.println("  0 of " + admissions + " admissions failed");
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Pod.PATIENCE).untilAsserted(assertion);
    }
}
