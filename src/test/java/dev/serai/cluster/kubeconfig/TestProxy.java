package dev.serai.cluster.kubeconfig;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP and SOCKS5 proxy on loopback. Whichever host it is asked for, it connects to the test's own server. */
final class TestProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final URI server;
    private final List<String> tunnels = new CopyOnWriteArrayList<>();

    private interface Task {
        void run() throws IOException;
    }

    TestProxy(URI server) throws IOException {
        this.server = server;
        background(() -> {
            while (true) {
                Socket client = listener.accept();
                background(() -> serve(client));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** Each as {@code [user:password@]host:port}. */
    List<String> tunnels() {
        return tunnels;
    }

    private void serve(Socket client) throws IOException {
        try (client;
                Socket upstream = new Socket(server.getHost(), server.getPort())) {
            DataInputStream in = new DataInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            tunnels.add(in.read() == 5 ? socks(in, out) : connect(in, out));
            background(() -> upstream.getInputStream().transferTo(out));
            in.transferTo(upstream.getOutputStream());
        }
    }

    private static String connect(DataInputStream in, OutputStream out) throws IOException {
        StringBuilder head = new StringBuilder();
        while (!head.toString().endsWith("\r\n\r\n")) {
            head.append((char) in.readUnsignedByte());
        }
        String login = head.toString()
                .lines()
                .filter(line -> line.toLowerCase(Locale.ROOT).startsWith("proxy-authorization"))
                .map(line -> new String(Base64.getDecoder().decode(line.split(" ")[2]), StandardCharsets.UTF_8) + "@")
                .findFirst()
                .orElse("");
        out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.UTF_8));
        return login + head.toString().split(" ")[1];
    }

    private static String socks(DataInputStream in, OutputStream out) throws IOException {
        boolean password = counted(in).contains("\2");
        out.write(new byte[] {5, (byte) (password ? 2 : 0)});
        String login = "";
        if (password) {
            in.skipNBytes(1);
            login = counted(in) + ":" + counted(in) + "@";
            out.write(new byte[] {1, 0});
        }
        in.skipNBytes(4);
        String target = counted(in) + ":" + in.readUnsignedShort();
        out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
        return login + target;
    }

    private static String counted(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readUnsignedByte()), StandardCharsets.UTF_8);
    }

    private static void background(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException e) {
                // A closed socket is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
