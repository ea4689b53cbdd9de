package dev.serai.cluster.kubeconfig;

import static dev.serai.cluster.kubeconfig.SideBySide.kubeconfig;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When credentials are renewed, by a clock that the test moves. */
class SessionTest {
    private static final String SERVER = "server: 'https://a.test'";
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    @TempDir
    private Path folder;

    private volatile Instant now = START;
    private volatile String text;

    @Test
    void aChangedTokenIsTakenUpAfterAMinuteWithoutARefusal() {
        Session session = session(kubeconfig(SERVER, "token: one"));
        text = kubeconfig(SERVER, "token: two");
        assertThat(token(session)).isEqualTo("one");

        now = START.plusSeconds(60);
        await().until(() -> token(session).equals("two"));
    }

    @Test
    void credentialsForAnotherServerOrRoleAreNotTakenUp() {
        Session session = session(kubeconfig(SERVER, "token: one, as: dave"));

        for (String edit : new String[] {
            kubeconfig("server: 'https://b.test'", "token: two, as: dave"), kubeconfig(SERVER, "token: two"), "users: ["
        }) {
            text = edit;
            assertThat(refuse(session)).isEqualTo("one");
            now = now.plusSeconds(1);
        }
        text = kubeconfig(SERVER, "token: two, as: dave");
        assertThat(refuse(session)).isEqualTo("two");
    }

    @Test
    void switchingTheCurrentContextMovesNoRunningSerai() throws IOException {
        String two = """
                current-context: %s
                contexts: [{name: a, context: {cluster: c, user: a}}, {name: b, context: {cluster: c, user: b}}]
                clusters: [{name: c, cluster: {server: 'https://a.test'}}]
                users: [{name: a, user: {token: %s}}, {name: b, user: {token: other}}]
                """;
        Path file = Files.writeString(folder.resolve("config"), two.formatted("a", "one"));
        Session session = KubeconfigSearch.open(file, null, Map.of());

        Files.writeString(file, two.formatted("b", "two"));
        assertThat(refuse(session)).isEqualTo("two");
    }

    @Test
    void aPluginRunsOnceShortlyBeforeTheExpiryAndThenAtIt() throws IOException {
        Session session = plugin(START.plusSeconds(900), "");
        for (int second = 0; second < 840; second += 10) {
            now = START.plusSeconds(second);
            assertThat(token(session)).isEqualTo("run-1");
        }

        now = START.plusSeconds(840);

        await().until(() -> token(session).equals("run-2"));
        now = START.plusSeconds(899);
        assertThat(token(session)).isEqualTo("run-2");

        now = START.plusSeconds(900);
        assertThat(token(session)).isEqualTo("run-3");
        assertThat(token(session))
                .as("one that comes expired is tried for a while")
                .isEqualTo("run-3");
    }

    @Test
    void refusalsRunAPluginEverLessOften() throws IOException {
        Session session = plugin(START.plusSeconds(900), "");

        for (int tenth = 0; tenth < 300; tenth++) {
            now = START.plusMillis(100L * tenth);
            refuse(session);
        }
        assertThat(Files.readAllLines(folder.resolve("runs"))).hasSizeBetween(8, 13);
    }

    @Test
    void aBrokenPluginIsTriedEverLessOftenUntilItWorks() throws IOException {
        Session session = plugin(START.plusSeconds(900), "[ -e mended ] || exit 1");

        for (int tenth = 0; tenth < 300; tenth++) {
            now = START.plusMillis(100L * tenth);
            assertThatThrownBy(session::signIn).hasMessageContaining("ended with status 1");
        }
        assertThat(Files.readAllLines(folder.resolve("runs"))).hasSizeBetween(8, 13);

        Files.createFile(folder.resolve("mended"));
        now = now.plusSeconds(4);
        assertThat(token(session)).startsWith("run-");
    }

    @Test
    void aPluginThatHangsOrPrintsWithoutEndIsEnded() {
        Path pid = folder.resolve("pid");
        ProcessBuilder hanging = new ProcessBuilder("sh", "-c", "sleep 60 & echo $! > '" + pid + "'; wait");

        assertThatThrownBy(() -> PluginRun.output(hanging, false, Duration.ofSeconds(1)))
                .hasMessage("did not end within 1 s");
        await().until(() -> ProcessHandle.of(
                        Long.parseLong(Files.readString(pid).strip()))
                .flatMap(child -> child.info().command())
                .isEmpty());
        assertThatThrownBy(() -> PluginRun.output(new ProcessBuilder("yes"), false, Duration.ofMinutes(1)))
                .hasMessage("printed more than 1 MiB");
    }

    private Session plugin(Instant expiry, String first) throws IOException {
        Path plugin = SideBySide.script(folder.resolve("plugin"), """
                cd '%s'; echo >> runs
                %s
                echo "{kind: ExecCredential, apiVersion: client.authentication.k8s.io/v1beta1,"
                echo " status: {token: run-$(grep -c '' runs), expirationTimestamp: '%s'}}"
                """.formatted(folder, first, expiry));
        return session(kubeconfig(
                SERVER, "exec: {command: '" + plugin + "', apiVersion: client.authentication.k8s.io/v1beta1}"));
    }

    private Session session(String kubeconfig) {
        text = kubeconfig;
        Supplier<ResolvedContext> source = () -> ResolvedContextTest.resolve(text, Permissions.all(Map.of()));
        return new Session(source.get(), source, () -> now);
    }

    private static String token(Session session) {
        return session.ticket().join().credentials().authorization().replace("Bearer ", "");
    }

    private static String refuse(Session session) {
        return session.replace(session.ticket().join())
                .join()
                .credentials()
                .authorization()
                .replace("Bearer ", "");
    }
}
