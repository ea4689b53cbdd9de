package dev.serai.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.serai.model.Backend;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.State;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What came of a request on a real gateway, or what Serai says would.
 *
 * @param outcome a backend's name, or a status
 * @param path what an HTTP backend saw, or where a redirect leads
 * @param login whether it was refused without credentials
 */
record Reply(String outcome, String path, boolean login) {
    static final String USER = "user";
    static final String PASSWORD = "password";

    static Reply of(Delivery delivery) {
        boolean login = delivery.verdict(Protection.AUTHENTICATION).state() == State.ON;
        if (delivery.isForwarded()) {
            Backend backend = delivery.backends().get(0);
            boolean grpc = delivery.winner().written().call() != null;
            return new Reply(name(backend), grpc ? "" : delivery.forwardedPath(backend), login);
        }
        return new Reply(
                delivery.status().orElseThrow().toString(),
                delivery.redirected().map(Request::path).orElse(""),
                login && delivery.outcome() != Outcome.REDIRECT);
    }

    /** As it calls itself. */
    static String name(Backend backend) {
        String name = backend.object().name();
        return name.equals(EchoBackends.SERVICE) ? "b" + backend.port() : name.replaceFirst("@.*", "");
    }

    /** From a port on loopback. Backends answer with the headers {@code Backend} and {@code Seen}. */
    static Reply from(int port, Request request) {
        String response = send(port, request);
        boolean login = response.startsWith("401", 9);
        if (login) {
            String token = Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
            response = send(port, request.with(RequestField.header("authorization"), "Basic " + token));
        }
        String backend = header(response, "Backend");
        return backend.isEmpty()
                ? new Reply(
                        response.substring(9, 12),
                        header(response, "Location").replaceAll("^\\w+://[^/]*|\\?.*", ""),
                        login)
                : new Reply(backend, header(response, "Seen"), login);
    }

    private static String header(String response, String name) {
        Matcher found = Pattern.compile("(?m)^" + name + ": (.*)").matcher(response);
        return found.find() ? found.group(1) : "";
    }

    // A bare socket, as the host must not be looked up, nor the path tidied.
    private static String send(int port, Request request) {
        StringBuilder head = new StringBuilder("%s %s%s HTTP/1.0\r\nHost: %s\r\n"
                .formatted(
                        request.method(),
                        request.path(),
                        request.query().isEmpty() ? "" : "?" + request.query(),
                        request.authority()));
        request.headers()
                .forEach((name, value) -> head.append(name.equals("host") ? "" : name + ": " + value + "\r\n"));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
