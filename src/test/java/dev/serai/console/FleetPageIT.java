package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.cluster.Cache;
import dev.serai.fleet.LightFleet;
import dev.serai.fleet.TestHub;
import dev.serai.resource.Json;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.sandbox.SandboxFleet;
import dev.serai.testing.Relay;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Fleet view in Chromium, over a real hub and light members. */
class FleetPageIT {
    private static final String TEMPLATE = TestHub.template("K8sNeedsLabel", "package needs");
    private static final int WITHOUT_CREDENTIALS = 101;

    @TempDir
    static Path folder;

    private static Browser browser;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser(folder);
    }

    @AfterAll
    static void stop() throws Exception {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void failuresComeFirstAndNothingUnknownLooksFine() throws Exception {
        TestHub hub = new TestHub();
        Path certificate = hub.cluster.plane().certificate();
        try (LightFleet light = new LightFleet(certificate, 0)) {
            for (String[] member : new String[][] {
                {"a-sound", "1", "env: prod, wave: '1'"},
                {"b-audited", "2", "env: prod"},
                {"c-other", "3", "env: dev"},
                {"d-torn", "4", "env: prod, team: x"},
                {"e-down", "echo", "env: prod"}
            }) {
                hub.enrol(
                        member[0], SandboxFleet.kubeconfig(light.address(member[1]), certificate, "token"), member[2]);
            }
            hub.set(
                    "owners",
                    "clusterSelector: {matchLabels: {env: prod}}, enforceSelector: {matchLabels: {wave: '1'}}",
                    TEMPLATE,
                    TestHub.constraint("owner", "x"));
            hub.set("team", "clusterSelector: {matchLabels: {team: x}}", TestHub.constraint("owner", "y"));
            try (RunningSerai serai = hub.serai()) {
                open(serai, "");
                eventually(() -> assertThat(rows())
                        .containsExactly(
                                "d-torn failing: ✓ synced, ✖ failing",
                                "e-down failing: ✖ failing, –",
                                "a-sound synced: ✓ synced, –",
                                "b-audited synced: ✓ synced, –",
                                "c-other unselected: –, –"));
                assertThat(browser.text("#members")).contains("Conflicted", "Unreachable", "dryrun");
                eventually(() -> assertThat(browser.text("#fleet-count")).isEqualTo("2"));

                filtersLiveInTheAddress(serai);
                aLargeFleetComesInPages(hub, serai);

                serai.component().lead(false);
                open(serai, "&member=a-sound");
                eventually(() -> assertThat(rows()).containsExactly("a-sound unknown: ? unknown, –"));
                assertThat(browser.text("#fleet"))
                        .contains("only the leader connects")
                        .doesNotContain("synced");
                assertThat(browser.text("#troubles")).contains("knows of no leader");
                leave();
            }
        }
    }

    private static void filtersLiveInTheAddress(RunningSerai serai) throws Exception {
        browser.click("#fleet-sets a[href$='set=owners&state=failing']");
        eventually(() -> assertThat(rows()).containsExactly("e-down failing: ✖ failing"));
        assertThat(browser.text("#members")).contains("1 of 5 match in owners");

        open(serai, "");
        browser.click("#member");
        browser.press("env=dev");
        eventually(() -> assertThat(rows()).containsExactly("c-other unselected: –, –"));
        assertThat(browser.run("return location.hash").text()).isEqualTo("#view=fleet&member=env%3Ddev");
        browser.back();
        eventually(() -> assertThat(rows()).hasSize(5));

        open(serai, "&member=env%3Dpro");
        eventually(() -> assertThat(browser.text("#members")).contains("0 of 5 match"));
    }

    private static void aLargeFleetComesInPages(TestHub hub, RunningSerai serai) throws Exception {
        for (int i = 0; i < WITHOUT_CREDENTIALS; i++) {
            hub.enrol("z-" + i, "", "env: prod");
        }
        open(serai, "");
        eventually(() -> assertThat(browser.text("#members")).contains("1–100 of 106"));
        assertThat(rows()).hasSize(100).allMatch(row -> row.contains(" failing:"));
        browser.click(".pager a");
        eventually(() -> assertThat(rows()).hasSize(6).endsWith("c-other unselected: –, –"));
    }

    @Test
    void showsWhoHasWhichRevisionCallsNoMemberStaleAndNamesAStoppedHub() throws Exception {
        TestHub hub = new TestHub();
        Path certificate = hub.cluster.plane().certificate();
        try (LightFleet light = new LightFleet(certificate, 0);
                Relay relay = new Relay(hub.cluster.plane().server())) {
            hub.enrol("a", SandboxFleet.kubeconfig(light.address("1"), certificate, "token"), "wave: '1'");
            hub.enrol("b", SandboxFleet.kubeconfig(light.address("2"), certificate, "token"), "");
            hub.set("owners", "clusterSelector: {}", TEMPLATE, TestHub.constraint("owner", "x"));
            Path account =
                    hub.cluster.kubeconfig(relay.address(), hub.cluster.plane().token(User.SERAI));
            try (RunningSerai serai = hub.serai("--kubeconfig=" + account)) {
                open(serai, "");
                eventually(() -> assertThat(browser.text("#fleet-sets")).contains("2 members on revision 1"));
                hub.set(
                        "owners",
                        "clusterSelector: {}, updateSelector: {matchLabels: {wave: '1'}}",
                        TEMPLATE,
                        TestHub.constraint("owner", "y"));
                eventually(() -> assertThat(browser.text("#fleet-sets"))
                        .contains("1 member on revision 2", "1 member on revision 1 (earlier)"));
                assertThat(browser.text(".matrix tbody tr:last-child")).contains("b", "revision 1 (earlier)");

                ageTheMembersCache(serai);
                browser.open("about:blank");
                open(serai, "");
                eventually(() -> assertThat(browser.text("#standing")).contains("leading"));
                assertThat(browser.text("#troubles")).isBlank();

                relay.cut();
                eventually(() -> assertThat(browser.text("#fleet-sets"))
                        .contains("the hub cannot be read", relay.address().toString()));
                eventually(() -> assertThat(rows())
                        .containsExactly("(secrets) unknown: –", "a unknown: ? unknown", "b unknown: ? unknown"));
                eventually(() -> assertThat(browser.text("#fleet-count")).isBlank());
                leave();
            }
        }
    }

    /** In place of leaving the tab open for minutes. */
    private static void ageTheMembersCache(RunningSerai serai) throws ReflectiveOperationException {
        Field contact = Cache.class.getDeclaredField("lastContact");
        contact.setAccessible(true);
        contact.set(
                serai.component().clusters().followed().stream()
                        .filter(each -> each.cluster().equals("fleet"))
                        .findFirst()
                        .orElseThrow()
                        .cache(),
                Instant.EPOCH.toEpochMilli());
    }

    @Test
    void saysSoWithoutAFleetAndOnManifests() throws Exception {
        try (RunningSerai serai = RunningSerai.start("-f", "examples/fleet", "--jobs=gateway-class")) {
            open(serai, "");
            eventually(() -> assertThat(browser.text("#fleet")).contains("no fleet", "--fleet"));
            leave();
        }
        try (RunningSerai serai = RunningSerai.start("-f", "examples/fleet", "--fleet=argocd", "--jobs=fleet-sync")) {
            open(serai, "");
            eventually(() -> assertThat(rows())
                    .containsExactly("eu-1 unknown: ? unknown", "eu-2 unknown: ? unknown", "lab unknown: –"));
            assertThat(browser.text("#fleet")).contains("connects to no member");
            leave();
        }
    }

    private static void open(RunningSerai serai, String place) throws Exception {
        browser.open("http://localhost:" + serai.consolePort() + "/#view=fleet" + place);
    }

    private static void leave() throws Exception {
        browser.open("about:blank");
        assertThat(browser.errors()).isEmpty();
    }

    /** The name, the state, and the mark under each set. */
    private static List<String> rows() throws Exception {
        return browser.run("""
                return [...document.querySelectorAll('.matrix tbody tr')].map((row) => {
                  const [name, state, ...sets] = [...row.cells].map((cell) => cell.firstChild.textContent);
                  return `${name} ${state}: ${sets.join(', ')}`;
                })""").items().stream().map(Json::text).toList();
    }
}
