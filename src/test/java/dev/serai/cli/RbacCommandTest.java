package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.testing.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RbacCommandTest {
    @TempDir
    Path folder;

    @Test
    void theInstallsGrantJustWhatTheRoutesNeed() throws IOException {
        assertThat(Files.readString(Path.of("k8s/base/roles.yaml")))
                .as("./serai routes rbac routes > k8s/base/roles.yaml")
                .isEqualTo(Invocation.of("routes", "rbac", "routes").out());
    }

    @Test
    void theShippedRoutesNeedNoWildcardVerbAndOneSecret() {
        List<String> rules = rules(Invocation.of("routes", "rbac"));

        assertThat(rules)
                .filteredOn(rule -> rule.contains("*"))
                .containsExactly("serai-constraint-sync:user: get,list,watch,create,patch,delete *");
        assertThat(rules)
                .filteredOn(rule -> rule.contains("secrets"))
                .containsExactly(
                        "serai: create secrets in serai-system",
                        "serai: get,list,watch,patch secrets serai-webhook in serai-system");
        assertThat(rules).contains("serai-constraint-sync: get,list,watch,patch constraints in serai-system");
    }

    @Test
    void settingsMoveTheRules() {
        List<String> rules = rules(Invocation.of(
                "routes",
                "rbac",
                "--jobs=constraint-sync,mesh-webhook",
                "--only=base,home",
                "--constraint-namespace=123",
                "--cluster-name=on",
                "-p",
                "webhook-cert-dir=/certs"));

        assertThat(rules)
                .contains(
                        "serai-constraint-sync: list,watch clusters on",
                        "serai-constraint-sync: get,list,watch,patch constraints in 123")
                .noneMatch(rule -> rule.matches(".*(secrets|webhookconfigurations|:user).*"));
    }

    @Test
    void aRouteThatOnlyReadsMayOnlyRead() throws IOException {
        assertThat(rules(derive("{kind: Pod, namespace: shop}", """
                {to: "cluster:get?kind=ConfigMap&namespace=shop&name=limits"},
                {to: "cluster:get?kind=Node&namespace=shop&name=${body[spec][nodeName]}&live=true"}""")))
                .containsExactly(
                        "serai-mine: get,list,watch nodes",
                        "serai-mine: list,watch configmaps limits in shop",
                        "serai-mine: list,watch pods in shop");
    }

    @Test
    void whatIsOwnedMayBeCreatedAndDeleted() throws IOException {
        assertThat(rules(derive("{kind: Namespace}", """
                {to: "cluster:apply?kind=ConfigMap&name=quota&owned=true"}, {to: "cluster:status"}""")))
                .containsExactly(
                        "serai-mine: create configmaps",
                        "serai-mine: get,list,watch,patch,delete configmaps quota",
                        "serai-mine: get,list,watch namespaces",
                        "serai-mine: patch namespaces/status",
                        "serai-mine: get,create,update events in default");
    }

    @Test
    void aCopyOfTheWatchedKindMayBeCreatedButAnAmendmentMayNot() throws IOException {
        assertThat(rules(derive("{kind: ConfigMap}", "{to: 'cluster:apply?kind=ConfigMap&whole=data'}")))
                .contains("serai-mine: get,list,watch,create,patch configmaps");
        assertThat(rules(derive("{kind: ConfigMap}", "{to: 'cluster:apply?kind=ConfigMap&whole='}")))
                .contains("serai-mine: get,list,watch,patch configmaps");
    }

    @Test
    void readingEverySecretIsPointedOut() throws IOException {
        assertThat(derive("{kind: Secret}", "{log: seen}").err()).contains("the Secrets of every namespace");
    }

    @Test
    void anUnknownKindIsGuessedAloudUnlessItsCrdIsGiven(@TempDir Path crds) throws IOException {
        Files.writeString(crds.resolve("crd.yaml"), """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: proxen.example.com}
                spec:
                  group: example.com
                  scope: Cluster
                  names: {kind: Proxy, plural: proxen}
                  versions: [{name: v1, served: true, storage: true}]
                """);

        Invocation guessed = derive("{kind: Proxy.example.com}", "{log: seen}");
        assertThat(rules(guessed)).containsExactly("serai-mine: list,watch proxies");
        assertThat(guessed.err()).contains("Proxy.example.com is not known", "--crds");

        Invocation told = derive("{kind: Proxy.example.com}", "{to: 'cluster:status'}", "--crds=" + crds);
        assertThat(rules(told))
                .containsExactly(
                        "serai-mine: get,list,watch,patch proxen", "serai-mine: get,create,update events in default");
        assertThat(told.err()).isEmpty();
    }

    @Test
    void anyFileNameGivesAValidLabel() throws IOException {
        Files.writeString(folder.resolve("My Route: #1.yaml"), route("{kind: Pod}", "{log: seen}"));

        assertThat(rules(Invocation.of("routes", "rbac", folder)))
                .anyMatch(rule -> rule.matches("serai-my-route-1-\\w{6}: list,watch pods"));
    }

    @Test
    void aBadFileGivesNoRoles() throws IOException {
        Invocation refused = derive("{kind: Pod}", "{to: 'cluster:staus'}");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("mine.yaml:1");
    }

    private Invocation derive(String watch, String steps, String... flags) throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), route(watch, steps));
        return Invocation.of(
                Stream.concat(Stream.of("routes", "rbac", folder, "--jobs=mine", "--only=home"), Stream.of(flags))
                        .toArray());
    }

    private static String route(String watch, String steps) {
        return "- route: {from: {uri: 'cluster:watch', parameters: %s, steps: [%s]}}"
                .formatted(watch, steps.replace('\n', ' '));
    }

    /** Each as "role: verbs resources [name] [in namespace]". */
    private static List<String> rules(Invocation printed) {
        assertThat(printed.status()).as(printed.err()).isZero();
        List<String> rules = new ArrayList<>();
        for (Json role : Documents.parse(printed.out())) {
            String namespace = role.get("metadata", "namespace").text();
            for (Json rule : role.get("rules").items()) {
                rules.add(role.get("metadata", "name").text() + ":"
                        + words(rule.get("verbs")) + words(rule.get("resources")) + words(rule.get("resourceNames"))
                        + (namespace.isEmpty() ? "" : " in " + namespace));
            }
        }
        return rules;
    }

    private static String words(Json list) {
        return list.exists() ? " " + String.join(",", list.texts()) : "";
    }
}
