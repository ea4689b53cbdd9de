package dev.serai.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Backends on loopback, each named {@code b} and its port. One answers with its name and the path that it saw. */
final class EchoBackends implements AutoCloseable {
    /** The Service that has all their ports. */
    static final String SERVICE = "echo";

    private final List<ServerSocket> servers = new ArrayList<>();

    // The JDK's server would read a path that starts with two slashes as a host.
    EchoBackends(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
            servers.add(server);
            new Thread(() -> serve(server), "echo").start();
        }
    }

    private static void serve(ServerSocket server) {
        while (!server.isClosed()) {
            try (Socket socket = server.accept()) {
                List<String> head = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                for (String line : head.subList(0, Math.min(1, head.size()))) {
                    socket.getOutputStream()
                            .write("HTTP/1.0 200 OK\r\nBackend: b%s\r\nSeen: %s\r\n\r\n"
                                    .formatted(server.getLocalPort(), line.split("[ ?]", -1)[1])
                                    .getBytes(UTF_8));
                }
            } catch (IOException | UncheckedIOException closed) {
                // A request that is lost shows as the gateway's 502.
            }
        }
    }

    List<Integer> ports() {
        return servers.stream().map(ServerSocket::getLocalPort).toList();
    }

    Map<String, Object> serviceSpec() {
        return Map.of(
                "type",
                "ExternalName",
                "externalName",
                "127.0.0.1",
                "ports",
                ports().stream()
                        .map(port -> Map.of("name", "b" + port, "port", port))
                        .toList());
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket server : servers) {
            server.close();
        }
    }
}
