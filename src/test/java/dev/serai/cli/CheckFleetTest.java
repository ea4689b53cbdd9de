package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.testing.RouteDir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check} on a fleet, whose members are never connected to. */
class CheckFleetTest {
    private static final Path EXAMPLE = Path.of("examples/fleet");

    @TempDir
    Path folder;

    private Invocation edited(String file, String from, String to, String... flags) throws IOException {
        for (String name : List.of("members.yaml", "owners.yaml")) {
            String text = Files.readString(EXAMPLE.resolve(name));
            Files.writeString(folder.resolve(name), name.equals(file) ? text.replaceAll(from, to) : text);
        }
        return Invocation.of(
                Stream.concat(Stream.of("check", "--fleet=argocd", "--base", EXAMPLE, "-f", folder), Stream.of(flags))
                        .toArray());
    }

    @Test
    void theManualShowsWhatEachMemberGains() throws IOException {
        Invocation check = Invocation.of("check", "--fleet=argocd", "-f", EXAMPLE);

        assertThat(check.status()).as(check.out() + check.err()).isZero();
        String section = check.out().substring(0, check.out().indexOf("\n\n"));
        assertThat(section).contains("eu-1", "eu-2", "(dryrun)").doesNotContain("lab\n");
        assertThat(Files.readString(Path.of("docs/fleet.md"))).contains(section);
    }

    @Test
    void aWaveChangesOnlyItsMembers() throws IOException {
        assertThat(edited("owners.yaml", "\\[\"1\"]", "['1', '2']").out())
                .contains("eu-2", "spec.enforcementAction: \"dryrun\" -> \"deny\"")
                .doesNotContain("eu-1", "gains", "loses");
    }

    @Test
    void aStagedEditChangesOnlyItsWave() throws IOException {
        Invocation check = edited(
                "owners.yaml", "\\{label: owner}", "{label: team}\n  updateSelector: {matchLabels: {wave: '1'}}");

        assertThat(check.status()).as(check.out()).isZero();
        assertThat(check.out()).contains("eu-1", "\"owner\" -> \"team\"").doesNotContain("  eu-2", "warning:");
    }

    @Test
    void aMisspeltParameterFailsAtItsLineWithOrWithoutTheFlag() throws IOException {
        Invocation withFleet = edited("owners.yaml", "\\{label: owner}", "{lable: owner}");
        int line = Files.readAllLines(folder.resolve("owners.yaml")).size();

        for (Invocation check : List.of(withFleet, Invocation.of("check", "-f", folder))) {
            assertThat(check.status()).isOne();
            assertThat(check.out())
                    .contains("owners.yaml:" + line + ": error", "spec.objects[1].spec.parameters.lable is not a field")
                    .doesNotContain("loses", "changes K8s");
        }
    }

    @Test
    void aRelabelledMemberLosesItsCopiesAndOneThatGoesLosesNothing() throws IOException {
        Json relabelled = edited("members.yaml", "env: prod, wave: \"2\"", "env: dev", "-o", "json")
                .json()
                .get("members");
        assertThat(relabelled.items()).singleElement().satisfies(member -> {
            assertThat(member.get("member").text()).isEqualTo("eu-2");
            assertThat(member.get("loses").items()).hasSize(2);
        });

        assertThat(edited("members.yaml", "secret-type: cluster, env: prod", "secret-type: other")
                        .out())
                .contains("NoMembers")
                .doesNotContain("loses");
    }

    @Test
    void aWatchOfMembersGetsEachAndIsToldThatNoneCanBeWritten() {
        RouteDir.write(folder, "mine", """
                - from:
                    uri: cluster:watch
                    parameters: {cluster: fleet, kind: Member.serai.dev}
                    steps:
                      - to: "cluster:condition?type=Seen&status=True&reason=Seen"
                      - to: cluster:status
                """);

        Invocation check = Invocation.of(
                "check", "--fleet=argocd", "--routes", folder, "--jobs=mine", "-f", EXAMPLE.resolve("members.yaml"));

        assertThat(check.out() + check.err()).contains("eu-1", "eu-2", "lab", "a Member cannot be written");
    }

    @Test
    void withoutTheFlagASetIsSaidToBeUnjudgedAndNoSecretIsAskedFor() throws IOException {
        assertThat(Invocation.of("check", "-f", EXAMPLE).out()).contains("NoMembers", "--fleet");
        assertThat(Invocation.of("routes", "rbac", "--only=home,member").out()).doesNotContain("secrets", "fleet");
        assertThat(Files.readString(Path.of("k8s/components/fleet/roles.yaml")))
                .isEqualTo(Invocation.of("routes", "rbac", "--fleet=argocd", "--jobs=fleet-sync", "--only=home")
                        .out());
    }
}
