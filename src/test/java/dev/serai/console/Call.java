package dev.serai.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.stream.Collectors;

/** One request with exactly the headers given, and an answer that is read only when asked for. */
final class Call implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader answer;
    private final String head;

    /** HTTP/1.0, so that a stream comes without chunks. */
    Call(int port, String request, String... headers) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        String lines = headers.length == 0 ? "Host: localhost" : String.join("\r\n", headers);
        socket.getOutputStream().write((request + " HTTP/1.0\r\n" + lines + "\r\n\r\n").getBytes(UTF_8));
        answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        head = answer.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
    }

    static int status(int port, String request, String... headers) throws IOException {
        try (Call call = new Call(port, request, headers)) {
            return call.status();
        }
    }

    int status() {
        return Integer.parseInt(head.substring(9, 12));
    }

    String head() {
        return head;
    }

    /** The next that is not empty. */
    String line() {
        return answer.lines()
                .limit(12)
                .filter(line -> !line.isEmpty())
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
