package dev.serai.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.FreePort;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Assumptions;

/** The installed Chromium, headless, over WebDriver. */
final class Browser {
    static final String ENTER = "\uE007";
    static final String ESCAPE = "\uE00C";
    static final String TAB = "\uE004";
    static final String BACKSPACE = "\uE003";
    static final String PAGE_DOWN = "\uE00F";
    static final String LEFT = "\uE012";
    static final String UP = "\uE013";
    static final String RIGHT = "\uE014";
    static final String DOWN = "\uE015";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final List<String> FLAGS = List.of(
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--no-proxy-server",
            "--window-size=1500,960");

    private final Process driver;
    private String address;

    /** Skips the test if there is no chromedriver; in CI, fails it. */
    Browser(Path folder) throws Exception {
        Path log = folder.resolve("chromedriver.log");
        driver = launch(log);
        try {
            Matcher port = Pattern.compile("successfully on port (\\d+)").matcher("");
            patiently().until(() -> port.reset(Files.readString(log)).find() || !driver.isAlive());
            if (!driver.isAlive()) {
                throw new AssertionError("chromedriver has ended:\n" + Files.readString(log));
            }
            address = "http://127.0.0.1:" + port.group(1) + "/session";
            Map<String, Object> wishes =
                    Map.of("goog:chromeOptions", Map.of("args", FLAGS), "goog:loggingPrefs", Map.of("browser", "ALL"));
            address += "/"
                    + post("", Map.of("capabilities", Map.of("alwaysMatch", wishes)))
                            .get("sessionId")
                            .text();
        } catch (Exception | AssertionError e) {
            driver.destroy();
            throw e;
        }
    }

    private static Process launch(Path log) throws IOException {
        try {
            // With port 0 it takes one that is free for IPv6, and exits if IPv4 has it in use.
            return new ProcessBuilder("chromedriver", "--port=" + FreePort.next())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            if ("true".equals(System.getenv("CI"))) {
                throw e;
            }
            String why = "There is no chromedriver; install chromium and chromium-driver.";
            System.err.println("!!! SKIPPING THE BROWSER TESTS !!! " + why);
            return Assumptions.abort(why);
        }
    }

    static void eventually(ThrowingRunnable assertion) {
        patiently().untilAsserted(assertion);
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(90));
    }

    void open(String url) throws Exception {
        post("/url", Map.of("url", url));
    }

    void back() throws Exception {
        post("/back", Map.of());
    }

    /** Of the page itself, in this tab. */
    void resize(int width, int height) throws Exception {
        Map<String, Object> metrics = Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false);
        devTools("Emulation.setDeviceMetricsOverride", metrics);
    }

    /** As a PNG. */
    void screenshot(Path file) throws Exception {
        String image = devTools("Page.captureScreenshot", Map.of()).get("data").text();
        Files.write(file, Base64.getDecoder().decode(image));
    }

    /** The handle of the tab in front. */
    String tab() throws Exception {
        return send(to("/window").GET()).text();
    }

    /** Brings an empty tab to the front, and returns its handle. */
    String newTab() throws Exception {
        String tab = post("/window/new", Map.of("type", "tab")).get("handle").text();
        switchTo(tab);
        return tab;
    }

    void switchTo(String tab) throws Exception {
        post("/window", Map.of("handle", tab));
    }

    /** Closes the tab in front. Switch to another next. */
    void closeTab() throws Exception {
        send(to("/window").DELETE());
    }

    Json devTools(String command, Map<String, Object> parameters) throws Exception {
        return post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    Json run(String script, Object... arguments) throws Exception {
        return post("/execute/sync", Map.of("script", script, "args", List.of(arguments)));
    }

    /** As it is rendered, and empty if it is hidden. */
    String text(String selector) throws Exception {
        return run(
                        "const found = document.querySelector(arguments[0]);"
                                + " return found?.checkVisibility() ? found.innerText : ''",
                        selector)
                .text();
    }

    void click(String selector) {
        eventually(() -> {
            Json found = post("/element", Map.of("using", "css selector", "value", selector));
            post("/element/" + found.fields().values().iterator().next().text() + "/click", Map.of());
        });
    }

    void clickAt(long x, long y) throws Exception {
        act(
                "pointer",
                List.of(
                        Map.of("type", "pointerMove", "x", x, "y", y),
                        Map.of("type", "pointerDown", "button", 0),
                        Map.of("type", "pointerUp", "button", 0)));
    }

    /** To whatever has the focus. */
    void press(String keys) throws Exception {
        act(
                "key",
                keys.chars()
                        .mapToObj(Character::toString)
                        .flatMap(key ->
                                List.of("keyDown", "keyUp").stream().map(type -> Map.of("type", type, "value", key)))
                        .toList());
    }

    /** Since the last call: exceptions, failed requests, and breaches of the content security policy. */
    List<String> errors() throws Exception {
        return post("/se/log", Map.of("type", "browser")).items().stream()
                .filter(entry -> entry.get("level").text().equals("SEVERE"))
                .map(entry -> entry.get("message").text())
                .toList();
    }

    void quit() throws Exception {
        try {
            HTTP.send(to("").DELETE().build(), HttpResponse.BodyHandlers.discarding());
        } finally {
            driver.descendants().forEach(ProcessHandle::destroy);
            driver.destroy();
        }
    }

    private void act(String device, List<?> actions) throws Exception {
        post("/actions", Map.of("actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
    }

    private Json post(String path, Object body) throws Exception {
        return send(to(path).POST(HttpRequest.BodyPublishers.ofString(JsonText.write(body))));
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(address + path));
    }

    private static Json send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> answer = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return JsonText.parse(answer.body()).get("value");
    }
}
