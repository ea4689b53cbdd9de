package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.Invocation;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Routes view and the banners about files, in Chromium, over {@code run -f}. */
class RoutesPageIT {
    private static final String ACCOUNTS = Stream.of("a1", "a2", "a3", "b1", "b2", "c1")
            .map("{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s}}\n---\n"::formatted)
            .reduce("", String::concat);
    private static final String STRAY = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: stray}
            spec: {parentRefs: [{name: nowhere}]}
            """;
    private static final String BRANCHES = """
            - onException:
                exception: [java.lang.IllegalStateException]
                handled: {constant: "true"}
                steps:
                  - to: {id: handle, uri: "log:x?level=OFF"}
            - route:
                id: sort
                from:
                  uri: cluster:watch
                  parameters:
                    kind: ServiceAccount
                  steps:
                    - choice:
                        id: by-name
                        when:
                          - simple: ${body[metadata][name]} startsWith 'a'
                            steps:
                              - to: {id: call, uri: "direct:tried"}
                          - simple: ${body[metadata][name]} startsWith 'b'
                            steps:
                              - to: {id: never, uri: "log:x", disabled: true}
                              - throwException: {id: give-up, exceptionType: java.lang.IllegalStateException, message: no}
                        otherwise:
                          steps:
                            - to: log:x?level=OFF
            - route:
                id: tried
                from:
                  uri: direct:tried
                  steps:
                    - doTry:
                        id: attempt
                        steps:
                          - filter:
                              id: first
                              simple: ${body[metadata][name]} == 'a1'
                              steps:
                                - throwException: {id: slip, exceptionType: java.io.IOException, message: no}
                        doCatch:
                          - exception: [java.io.IOException]
                            steps:
                              - to: {id: recover, uri: "log:x?level=OFF"}
                        doFinally:
                          steps:
                            - to: {id: tidy, uri: "log:x?level=OFF"}
            """;
    private static final String HELLO = """
            # Greets each ServiceAcount.
            - route:
                id: hello
                from:
                  uri: cluster:watch
                  parameters:
                    kind: ServiceAccount
                  steps:
                    - to: {id: greet, uri: "log:x?level=OFF"}
            """;

    @TempDir
    static Path folder;

    private static Browser browser;
    private static RunningSerai serai;
    private static Path manifests;
    private static Path routes;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser(folder);
        browser.resize(1280, 800);
        manifests = Files.createDirectory(folder.resolve("manifests"));
        routes = Files.createDirectory(folder.resolve("routes"));
        Files.writeString(manifests.resolve("accounts.yaml"), ACCOUNTS);
        serai = RunningSerai.start("-f", manifests.toString(), "--routes", routes.toString());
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
    void clear() throws Exception {
        try (Stream<Path> files = Files.list(routes)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        eventually(() -> assertThat(serai.routes().running())
                .allMatch(each -> each.file().packed()));
        eventually(() -> assertThat(serai.routes().errors()).isEmpty());
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aBrokenManifestHasABannerAndHoldsUpNoOtherFile() throws Exception {
        open("findings");
        eventually(() -> assertThat(browser.text("#findings")).contains("No findings"));
        assertThat(browser.text("#troubles")).isEmpty();

        Path accounts = Files.writeString(manifests.resolve("accounts.yaml"), ACCOUNTS.replace("c1}}", "c1}"));
        eventually(() -> assertThat(browser.text("#troubles"))
                .contains("Manifest not applied", "last good version")
                .containsPattern("accounts.yaml:1[12]: "));
        eventually(() ->
                assertThat(browser.text("#findings")).contains("may be old").doesNotContain("No findings"));

        Path stray = Files.writeString(manifests.resolve("stray.yaml"), STRAY);
        eventually(() -> assertThat(browser.text("#findings")).contains("stray", "may be old"));

        Files.delete(stray);
        Files.writeString(accounts, ACCOUNTS);
        eventually(() ->
                assertThat(browser.text("#findings")).contains("No findings").doesNotContain("may be old"));
        assertThat(browser.text("#troubles")).isEmpty();
    }

    @Test
    void foldersThatAreGoneHaveBannersAndAreFollowedAgainOnceBack() throws Exception {
        open("routes");
        Path aside = Files.move(manifests, folder.resolve("aside"));
        Files.delete(routes);
        eventually(() -> assertThat(browser.text("#troubles"))
                .contains("Cannot read " + manifests, "Routes not followed " + routes + ": it is gone"));
        assertThat(serai.admin("/observe/metrics").body()).contains("serai_route_file_broken{file=\"" + routes);

        Files.move(aside, manifests);
        RouteDir.write(Files.createDirectory(routes), "hello", HELLO);
        eventually(() -> assertThat(rows("hello")).containsExactly("greet 6"));
        eventually(() -> assertThat(browser.text("#troubles")).isEmpty());
    }

    @Test
    void aMistypedKindIsAWarningOnItsCardAtItsLine() throws Exception {
        Path file = RouteDir.write(routes, "hello", HELLO.replace("ServiceAccount", "ServiceAcount"));
        open("routes");

        eventually(() -> assertThat(browser.text("[data-route=hello] .note.warning"))
                .contains(file + ":7", "ServiceAcount is not known", "gets no messages", "write ServiceAccount"));
        assertThat(browser.text("#troubles")).contains("Unknown kind " + file + ":7");

        RouteDir.write(routes, "hello", HELLO);
        eventually(() -> assertThat(browser.text("body")).contains("greet").doesNotContain("not known"));
    }

    @Test
    void aFilterByObjectOwnsUpToBatchesWhoseObjectsWereNotAllKept() throws Exception {
        Path crowd = manifests.resolve("crowd.yaml");
        Files.writeString(
                crowd,
                IntStream.range(0, 2000)
                        .mapToObj("{apiVersion: v1, kind: Service, metadata: {name: crowd-%d}}"::formatted)
                        .collect(Collectors.joining("\n---\n")));
        try {
            open("passes&subject=nobody-at-all");
            eventually(() -> assertThat(browser.text("#all-passes")).containsPattern("0 of .* and \\d+ more may"));
            assertThat(Invocation.of("trace", "service/nobody", "--no-follow", "--url=127.0.0.1:" + serai.consolePort())
                            .err())
                    .containsPattern("Left out \\d+ pass(es)? that may match");
        } finally {
            Files.delete(crowd);
        }
    }

    @Test
    void branchesHaveTrueCountsAlsoAfterASave() throws Exception {
        open("routes");
        for (String comment : List.of("first", "second")) {
            RouteDir.write(routes, "branches", BRANCHES.replace("id: sort", "id: sort\n    description: " + comment));

            eventually(() -> assertThat(browser.text("[data-route=sort]")).contains(comment));
            eventually(() -> assertThat(rows("branches"))
                    .containsExactly(
                            "by-name 6",
                            "|when ${body[metadata][name]} startsWith 'a' 3",
                            "||call 3",
                            "|when ${body[metadata][name]} startsWith 'b' 2",
                            "||never disabled 0",
                            "||give-up 2",
                            "|otherwise 1",
                            "||to 1",
                            "attempt 3",
                            "|first ${body[metadata][name]} == 'a1' 3",
                            "||slip 1",
                            "|doCatch IOException 1",
                            "||recover 1",
                            "|doFinally 3",
                            "||tidy 3",
                            "onException IllegalStateException 2",
                            "|handle 2"));
        }

        browser.click("[data-route=tried] a[href$='route=tried']");
        eventually(
                () -> assertThat(browser.text("#passes")).contains("a1", "a3").doesNotContain("default/b1"));
    }

    @Test
    void aSubRouteThatFailsIsMarkedUntilItsCallerWatchesSomethingElse() throws Exception {
        open("routes");
        String calling = """
                - route:
                    id: caller
                    from:
                      uri: cluster:watch
                      parameters: {kind: ServiceAccount, name: a1, namespace: default}
                      steps:
                        - choice:
                            id: decided
                            precondition: true
                            when: [{constant: "false", steps: [{to: {id: unused, uri: "log:x"}}]}]
                            otherwise: {steps: [{to: {id: call-sub, uri: "direct:sub"}}]}
                - route:
                    id: sub
                    from:
                      uri: direct:sub
                      steps: [{throwException: {exceptionType: java.io.IOException, message: no}}]
                """;
        RouteDir.write(routes, "calling", calling);
        eventually(() -> assertThat(browser.text("[data-route=sub]")).contains("1 failing"));
        eventually(() -> assertThat(rows("calling").get(0)).matches("decided [1-9]\\d*"));

        RouteDir.write(routes, "calling", calling.replace("name: a1", "name: nobody"));

        eventually(() -> assertThat(browser.text("[data-job=calling]"))
                .contains("decided")
                .doesNotContain("failing", "retrying"));
    }

    @Test
    void cardsKeepTheirOrderAndTheBannerLeadsToTheRefusedOne() throws Exception {
        RouteDir.write(routes, "hello", HELLO);
        Path last =
                RouteDir.write(routes, "zebra", HELLO.replace("hello", "zebra").replace("greet", "neigh"));
        open("routes");
        eventually(() -> assertThat(jobs()).contains("hello", "zebra"));
        List<String> order = jobs();

        RouteDir.write(routes, "hello", HELLO.replace("greet", "wave"));
        Files.writeString(last, Files.readString(last) + "        - filter: {simple: '${body} != null'}\n");
        Files.writeString(routes.resolve("acme.catalogue.yaml"), "- kind: [");
        eventually(() -> assertThat(browser.text("#routes")).contains("wave", "has no steps", "acme.catalogue.yaml:1"));
        assertThat(jobs()).startsWith("acme.catalogue").endsWith(order.toArray(String[]::new));

        open("findings");
        browser.click("#troubles a[href*=zebra]");
        eventually(() -> assertThat(browser.text(".file.chosen")).contains(last + ":10", "keeps running", "neigh"));
        eventually(() -> assertThat(
                        browser.run("const box = document.querySelector('.chosen .note').getBoundingClientRect();"
                                        + " return box.top > 0 && box.bottom < innerHeight")
                                .bool())
                .isTrue());
    }

    @Test
    void anAdmissionRouteThatFailsSaysSoAndTheObjectThatItKeptOutIsAFinding() throws Exception {
        RouteDir.write(routes, "gate", """
                - route:
                    id: gate
                    from:
                      uri: cluster:admit
                      parameters: {kind: ConfigMap, path: /gate}
                      steps:
                        - throwException: {exceptionType: java.lang.IllegalStateException, message: jammed}
                """);
        open("routes");
        eventually(() -> assertThat(jobs()).contains("gate"));
        Path map = Files.writeString(
                manifests.resolve("map.yaml"), "{apiVersion: v1, kind: ConfigMap, metadata: {name: late}}");

        browser.click("[data-route=gate] .tag.error");
        eventually(() -> assertThat(browser.text("#passes")).contains("default/late", "failed"));
        open("findings");
        eventually(() -> assertThat(browser.text("#findings")).contains("default/late", "AdmissionDenied"));
        Files.delete(map);
    }

    @Test
    void onAClusterACardWarnsOfKindsThatAreForbiddenOrUnknown() throws Exception {
        TestCluster cluster = TestCluster.shared();
        String namespace = cluster.newNamespace();
        Path own = Files.createDirectory(folder.resolve("on-a-cluster"));
        Path file = RouteDir.write(
                own,
                "hello",
                HELLO.replace("kind: ServiceAccount", "kind: ServiceAccount\n        namespace: " + namespace) + """
                - route:
                    id: typo
                    from:
                      uri: cluster:watch?kind=Deploymnet.apps
                      steps: [log: x]
                """);
        Path kubeconfig = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "reader"));
        try (RunningSerai limited = RunningSerai.launch(
                "--kubeconfig=" + kubeconfig,
                "--operator-namespace=" + namespace,
                "--routes=" + own,
                "--jobs=hello",
                "--dry-run")) {
            browser.open("http://localhost:" + limited.consolePort() + "/#view=routes");
            eventually(() -> assertThat(browser.text("[data-route=hello] .note"))
                    .contains(file + ":7", "ServiceAccount cannot be read"));
            eventually(() -> assertThat(browser.text("[data-route=typo] .note"))
                    .contains(file + ":14", "write Deployment.apps"));
            browser.open("about:blank");
        }
    }

    private static void open(String view) throws Exception {
        browser.open("http://localhost:" + serai.consolePort() + "/#view=" + view);
    }

    private static List<String> jobs() throws Exception {
        return texts("return [...document.querySelectorAll('.file')].map((file) => file.dataset.job)");
    }

    /** A bar for each level of nesting, the name without the number that Camel makes up, and the count. */
    private static List<String> rows(String job) throws Exception {
        return texts("""
                return [...document.querySelectorAll('[data-job=%s] tr')].map((row) =>
                  '|'.repeat(row.querySelectorAll('.rail').length)
                    + row.querySelector('.name').innerText.replace(/\\s+/g, ' ').replace(/^to\\d+$/, 'to')
                    + ' ' + row.lastChild.innerText)""".formatted(job));
    }

    private static List<String> texts(String script) throws Exception {
        return browser.run(script).items().stream().map(Json::text).toList();
    }
}
