package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.cli.Invocation;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.sandbox.FreePort;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Passes view in Chromium, and {@code serai trace} beside it, over the routes of {@code passes.camel.yaml}. */
class PassesPageIT {
    private static final String LIST = "#all-passes";
    private static final String OPEN = LIST + " .pass[open]";
    private static final String PADDING = "filler ".repeat(800);

    @TempDir
    static Path folder;

    private static Browser browser;
    private static RunningSerai serai;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser(folder);
        Path routes = Files.createDirectory(folder.resolve("routes"));
        try (InputStream in = PassesPageIT.class.getResourceAsStream("passes.camel.yaml")) {
            Files.copy(in, routes.resolve("lab.yaml"));
        }
        serai = RunningSerai.start("-f", save("first").toString(), "--routes", routes.toString(), "--jobs", "lab");
        serai.awaitRest();
    }

    @AfterAll
    static void stop() throws Exception {
        if (serai != null) {
            serai.close();
        }
        if (browser != null) {
            browser.quit();
        }
    }

    @AfterEach
    void nothingWentWrongInThePage() throws Exception {
        set("fail", "");
        set("hold", "");
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aFailureOfAnyKindOfRouteOutlastsGoodPassesAndIsOneClickAway() throws Exception {
        failOnce("work", "ada");
        failOnce("census", "census");
        assertThatThrownBy(() -> admit("jammed")).hasMessage("the door is stuck");
        admit("unwelcome");
        IntStream.range(0, 250).forEach(i -> admit("guest-" + i));

        open("route=door");
        eventually(() -> assertThat(rows()).hasSize(100).allMatch(row -> row.contains("allowed")));
        assertThat(browser.text("#failure-count")).isEqualTo(String.valueOf(failures()));
        assertThat(browser.run("return document.querySelector('#failure-count.error').title")
                        .text())
                .contains("not mended since");
        browser.click(LIST + " .pass-status a");
        eventually(() -> assertThat(rows()).singleElement().asString().contains("lab/jammed", "the door is stuck"));
        browser.click("#pass-route option[value='']");
        eventually(() -> assertThat(rows())
                .hasSize(failures())
                .anyMatch(row -> row.contains("lab/ada") && row.contains("out of luck"))
                .anyMatch(row -> row.contains("batch") && row.contains("lost count")));
        browser.click("#pass-outcome option[value=denied]");
        eventually(() -> assertThat(rows()).singleElement().asString().contains("lab/unwelcome", "not you"));
        assertThat(trace("--outcome", "failed", "--route", "census").out())
                .contains("error  lost count")
                .doesNotContain("done in");

        browser.click("#pass-subject");
        browser.press("nobody");
        eventually(() -> assertThat(browser.text(LIST)).containsPattern("0 of \\d+ passes match"));
    }

    @Test
    void olderPassesAreLoadedWithoutAGapOrARepeat() throws Exception {
        IntStream.range(0, 130).forEach(i -> admit("visitor-" + i));

        open("subject=service+visitor");
        eventually(() -> assertThat(rows()).hasSize(100));
        browser.click(LIST + " .older");

        eventually(() -> assertThat(rows().stream().map(row -> row.replaceFirst("(?s).*visitor-(\\d+).*", "$1")))
                .containsExactlyElementsOf(IntStream.range(0, 130)
                        .mapToObj(i -> String.valueOf(129 - i))
                        .toList()));
        assertThat(browser.text(LIST + " .older")).isEmpty();
        assertThat(rows().get(0)).containsPattern("^\\d+ [A-Z]\\w+ \\d\\d:\\d\\d:\\d\\d");
    }

    @Test
    void aSubRoutesPassesShowNestedStepsAndWhereALongValueChanged() throws Exception {
        save("second");
        eventually(() -> assertThat(serai.passes("work").toString()).contains("second"));
        serai.awaitRest();
        rerun("work", "writer");

        open("route=notes");
        eventually(() -> assertThat(rows())
                .allMatch(row -> row.contains("lab/writer"))
                .first()
                .asString()
                .doesNotContain("wrote"));
        browser.click("#pass-wrote");
        eventually(() -> assertThat(rows()).hasSize(2).allMatch(row -> row.contains("wrote")));
        browser.click(LIST + " summary");

        String diff =
                "~ data.text: \\.\\.\\.[a-z ]+ first [a-z ]+\\.\\.\\. -> \\.\\.\\.[a-z ]+ second [a-z ]+\\.\\.\\.";
        String read = "ConfigMap in lab with tier=web: 0 found";
        eventually(() -> assertThat(browser.text(OPEN)).containsPattern(diff).contains(read));
        assertThat(List.of(left("only-writer"), left("call-notes"), left("keep-note")))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(left("only-careful")).isEqualTo(left("only-writer"));
        assertThat(trace("--route", "notes", "--wrote", "--tail", "1").out())
                .containsPattern("^\\d{4}-\\d\\d-\\d\\d ")
                .containsPattern(diff)
                .contains(read, "\n         only-writer", "\n           call-notes", "\n             keep-note");

        open("route=census&subject=lab/writer");
        eventually(() -> assertThat(rows()).first().asString().contains("batch of 1 change"));
        browser.click(LIST + " summary");
        eventually(() -> assertThat(browser.text(OPEN + " .objects")).isEqualTo("serviceaccount lab/writer"));
        assertThat(trace("--route", "census").out()).contains("batch  serviceaccount/lab/writer\n");
    }

    @Test
    void aStepThatFailsAfterAHundredOthersOrIsCaughtIsShown() throws Exception {
        failOnce("work", "long");

        open("outcome=failed&subject=serviceaccount:lab/long");
        browser.click(LIST + " summary");
        eventually(() -> assertThat(browser.text(OPEN))
                .containsPattern("(?s)count.*… 57 steps not kept\\s+only-broken\\s*failed.*give-up\\s*failed"));
        assertThat(trace("sa/long", "--outcome", "failed").out())
                .containsPattern("\\.\\.\\. 57 steps not kept\n +only-broken .* failed\n +give-up .* failed\n");

        open("outcome=caught");
        eventually(() -> assertThat(rows()).singleElement().asString().contains("lab/careful", "caught", "done"));
        browser.click(LIST + " summary");
        eventually(() -> assertThat(browser.text(OPEN)).contains("stumble", "<b>a stone</b>", "recover"));
    }

    @Test
    void theStepAtWhichAPassIsCutOffHasFailed() throws Exception {
        set("fail", "endless");
        assertThatThrownBy(() -> rerun("work", "ada")).hasMessageContaining("cut off");
        set("fail", "");
        // A retry may have been cut off meanwhile.
        eventually(() -> assertThatCode(() -> rerun("work", "ada")).doesNotThrowAnyException());

        open("route=abyss");
        browser.click(LIST + " summary");

        eventually(() -> assertThat(browser.text(OPEN))
                .contains("nested 200 deep")
                .containsPattern("descend\\s*failed")
                .containsPattern("deeper\\s*failed\\s*[\\d.]+ m?s\\s*Read"));
        assertThat(trace("--route", "abyss").out().lines().filter(line -> line.contains("deeper ")))
                .hasSizeGreaterThan(190)
                .allMatch(line -> line.length() < 160);
    }

    @Test
    void aRunningPassShowsItsStepAndEndsInPlace() throws Exception {
        set("hold", "bob");
        serai.component().rerun("work", ref -> ref.name().equals("bob"), "a long wait");

        open("route=work");
        eventually(() -> assertThat(rows()).first().asString().contains("lab/bob", "running"));
        browser.click(LIST + " summary");
        eventually(() -> assertThat(browser.text(OPEN)).containsPattern("while-held\\s*running"));
        assertThat(trace("sa/bob").out()).containsPattern("(?s)lab/bob  running for .*while-held [^\n]* running");
        assertThat(trace("sa/bob", "-o", "json").out()).doesNotContain("\"outcome\":\"running\"");
        assertThat(trace("--outcome", "running", "-o", "json").out())
                .contains("a long wait")
                .hasLineCount(1);

        set("hold", "");
        eventually(() ->
                assertThat(browser.text(OPEN)).contains("a long wait", "done").doesNotContain("running"));
        browser.click(OPEN + " summary");
        eventually(() -> assertThat(browser.text(LIST + " .pass-status")).contains("live"));
        assertThat(rows()).filteredOn(row -> row.contains("a long wait")).hasSize(1);
    }

    @Test
    void anOpenPassStaysInPlaceWhileNewOnesArriveAndTheTabIsHidden() throws Exception {
        open("");
        browser.click(LIST + " .pass:nth-child(3) summary");
        eventually(() -> assertThat(browser.text(OPEN)).contains("Steps"));
        String where =
                "const pass = document.querySelector(arguments[0]); return [pass?.innerText, pass?.getBoundingClientRect().top]";
        Json before = browser.run(where, OPEN);
        browser.run(
                "window.wasHidden = false; addEventListener('visibilitychange', () => wasHidden ||= document.hidden)");

        String tab = browser.tab();
        browser.newTab();
        IntStream.range(0, 120).forEach(i -> admit("caller-" + i));
        browser.closeTab();
        browser.switchTo(tab);

        eventually(() -> assertThat(browser.text(LIST + " .newer")).isEqualTo("Show 120 newer"));
        assertThat(browser.run("return wasHidden").bool()).isTrue();
        assertThat(browser.run(where, OPEN)).isEqualTo(before);
        browser.click(LIST + " .newer");
        eventually(() -> assertThat(rows()).first().asString().contains("caller-119"));
    }

    @Test
    void aRestartIsToldAndItsPassesAreNotMistakenForOldOnes() throws Exception {
        int port = FreePort.next();
        String[] flags = {"-f", "examples/shop", "--jobs", "gateway-class", "--console-port=" + port};
        try (RunningSerai former = RunningSerai.start(flags)) {
            former.awaitRest();
            former.component().rerun("gateway-class", ref -> true, "before the restart");
            browser.open("http://localhost:" + port + "/#view=passes");
            eventually(() -> assertThat(rows()).first().asString().contains("before the restart"));
            browser.click(LIST + " summary");
        }
        eventually(() -> assertThat(browser.text(LIST + " .pass-status")).contains("Not following"));

        try (RunningSerai restarted = RunningSerai.start(flags)) {
            restarted.awaitRest();
            eventually(() -> assertThat(browser.text(LIST + " .newer")).contains("Serai has restarted"));
            browser.click(OPEN + " summary");
            eventually(() -> assertThat(rows())
                    .hasSameSizeAs(restarted.passes("gateway-class"))
                    .noneMatch(row -> row.contains("before the restart")));
            browser.open("about:blank");
        }
        assertThat(browser.errors()).allMatch(error -> error.contains("net::ERR_"));
    }

    private static Path save(String word) throws Exception {
        return Files.writeString(
                folder.resolve("lab.yaml"),
                Stream.of("ada", "bob", "long", "careful", "writer")
                        .map(name ->
                                "{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: lab, name: %s, annotations: {note: '%s'}}}"
                                        .formatted(name, name.equals("writer") ? PADDING + word + " " + PADDING : ""))
                        .collect(Collectors.joining("\n---\n")));
    }

    private static void open(String filters) throws Exception {
        browser.open("about:blank");
        browser.open("http://localhost:" + serai.consolePort() + "/#view=passes&" + filters);
    }

    private static List<String> rows() throws Exception {
        return browser.run(
                        "return [...document.querySelectorAll(arguments[0])].map(row => row.innerText)",
                        LIST + " summary")
                .texts();
    }

    private static long left(String step) throws Exception {
        return browser.run(
                        "return Math.round([...document.querySelectorAll('.step span')]"
                                + ".find(span => span.innerText === arguments[0]).getBoundingClientRect().left)",
                        step)
                .integer(-1);
    }

    /** Then it is mended. */
    private static void failOnce(String route, String name) {
        int before = failures();
        set("fail", name);
        rerun(route, name);
        assertThat(failures()).isGreaterThan(before);
        set("fail", "");
        rerun(route, name);
    }

    private static int failures() {
        List<PassRecord> passes = serai.component().traces().recent();
        return (int) passes.stream()
                .filter(pass -> pass.outcome() == PassOutcome.FAILED)
                .count();
    }

    private static void rerun(String route, String name) {
        serai.component().rerun(route, ref -> route.equals(name) || ref.name().equals(name), "a wish of the test");
        serai.awaitRest();
    }

    private static void set(String variable, String value) {
        serai.component().getCamelContext().setVariable(variable, value);
    }

    private static void admit(String name) {
        Json service = Json.of(Map.of("apiVersion", "v1", "kind", "Service", "metadata", Map.of("name", name)));
        Ref ref = new Ref(Kind.parse("Service"), "lab", name);
        serai.component().admissions().admit("/door", new AdmissionRequest(ref, "v1", "CREATE", service, Json.ABSENT));
    }

    private static Invocation trace(String... arguments) {
        Stream<String> fixed = Stream.of("trace", "--no-follow", "--url", "127.0.0.1:" + serai.consolePort());
        return Invocation.of(Stream.concat(fixed, Stream.of(arguments)).toArray());
    }
}
