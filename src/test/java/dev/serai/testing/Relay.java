package dev.serai.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A TCP relay in front of a test's own server, which can be cut as a cable is: bytes vanish and nothing is closed. */
public final class Relay implements AutoCloseable {
    private volatile URI server;
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean cut;

    public Relay(URI server) {
        this.server = server;
        try {
            listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        background(this::accept);
    }

    public URI address() {
        return URI.create(server.getScheme() + "://127.0.0.1:" + listener.getLocalPort());
    }

    /** As a balancer does: new connections go to that server, and the open ones stay where they are. */
    public void move(URI next) {
        server = next;
    }

    public void cut() {
        cut = true;
    }

    /** The old connections have lost bytes, so they end. */
    public void mend() {
        cut = false;
        sockets.forEach(this::drop);
    }

    private void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            sockets.add(client);
            background(() -> {
                try (client;
                        Socket upstream = new Socket(server.getHost(), server.getPort())) {
                    sockets.add(upstream);
                    background(() -> pump(upstream, client));
                    pump(client, upstream);
                }
            });
        }
    }

    private void pump(Socket from, Socket to) throws IOException {
        try {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[16384];
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                if (!cut) {
                    to.getOutputStream().write(buffer, 0, length);
                }
            }
        } finally {
            if (!cut) {
                drop(from);
                drop(to);
            }
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Task {
        void run() throws IOException;
    }

    private static void background(Task task) {
        Thread thread = new Thread(
                () -> {
                    try {
                        task.run();
                    } catch (IOException e) {
                        // A closed socket is how each of these threads ends.
                    }
                },
                "relay");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        sockets.forEach(this::drop);
    }
}
