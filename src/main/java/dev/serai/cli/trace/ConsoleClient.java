package dev.serai.cli.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The trace API of a running Serai. */
public final class ConsoleClient {
    private static final int CONNECT_MILLIS = 5000;

    /** Serai sends a line at least every five seconds. */
    private static final int SILENCE_MILLIS = 30_000;

    private final String url;

    /** @param typed with or without {@code http://} */
    public ConsoleClient(String typed) {
        this.url = (typed.contains("://") ? typed : "http://" + typed).replaceFirst("(?<!/)/*(#.*)?$", "");
        if (!url.matches("http://(\\[[\\d:a-fA-F]+]|[\\w.-]+)(:\\d{1,5})?")) {
            throw new CannotRunException(
                    "--url is " + Text.quote(typed) + "; give the console's address, such as http://127.0.0.1:8081.");
        }
    }

    /** Hands over each line, the empty ones of a quiet stream too, for as long as the reader asks for more. */
    public void passes(Map<String, String> query, Predicate<String> reader) {
        HttpURLConnection connection = ask("GET", "/api/passes", query, "application/x-ndjson");
        try {
            BufferedReader lines = new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8));
            String line;
            do {
                line = lines.readLine();
            } while (line != null && reader.test(line));
        } catch (IOException e) {
            throw lost(e);
        } finally {
            connection.disconnect();
        }
    }

    /** Returns how many passes were queued. */
    public long rerun(Map<String, String> query) {
        try (InputStream answer =
                ask("POST", "/api/rerun", query, "application/json").getInputStream()) {
            return JsonText.parse(answer.readAllBytes()).get("queued").integer(0);
        } catch (IOException e) {
            throw lost(e);
        }
    }

    // This older client starts in a tenth of the time of java.net.http, and has a deadline for each read.
    private HttpURLConnection ask(String method, String path, Map<String, String> query, String type) {
        String encoded = query.entrySet().stream()
                .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue(), UTF_8))
                .collect(Collectors.joining("&", "?", ""));
        try {
            var connection =
                    (HttpURLConnection) URI.create(url + path + encoded).toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(CONNECT_MILLIS);
            connection.setReadTimeout(SILENCE_MILLIS);
            connection.setInstanceFollowRedirects(false);
            connection.setRequestMethod(method);
            if (method.equals("POST")) {
                connection.setRequestProperty("Serai-Rerun", "true");
            }
            connection.connect();
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK
                    || !type.equals(connection.getContentType())) {
                throw refused(connection);
            }
            return connection;
        } catch (IOException | IllegalArgumentException e) {
            throw new CannotRunException(
                    "No Serai answers at " + url + " (" + e.getMessage()
                            + "); start one, forward its console port with kubectl port-forward, or give --url.",
                    e);
        }
    }

    private CannotRunException refused(HttpURLConnection connection) throws IOException {
        try (InputStream answer = connection.getErrorStream()) {
            String sentence = answer != null && "application/json".equals(connection.getContentType())
                    ? JsonText.parse(answer.readAllBytes()).get("error").text()
                    : "";
            return new CannotRunException(
                    sentence.isEmpty()
                            ? "What answers at " + url + " is not Serai's console; give its --console-port in --url."
                            : sentence);
        }
    }

    private CannotRunException lost(IOException cause) {
        return new CannotRunException(
                "Serai at " + url + " has stopped answering; trace again when it is back.", cause);
    }
}
