package dev.serai.faults;

import dev.serai.sandbox.AdminClient;
import dev.serai.sandbox.ControlPlane;
import dev.serai.sandbox.FreePort;
import dev.serai.testing.PlaneProcesses;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A second control plane on loopback, from a copy of the first one's etcd, with the same certificate and tokens. */
final class RestoredPlane implements AutoCloseable {
    final URI server = URI.create("https://127.0.0.1:" + FreePort.next());
    final AdminClient admin;
    private final List<Process> processes = new ArrayList<>();

    /** Takes the copy now. */
    RestoredPlane(ControlPlane original, Path folder) throws IOException, InterruptedException {
        PlaneProcesses first = PlaneProcesses.of(original);
        Path data = folder.resolve("etcd");
        signal("STOP", first.etcd());
        try {
            copy(original.certificate().resolveSibling("etcd"), data);
        } finally {
            signal("CONT", first.etcd());
        }
        String etcd = "http://127.0.0.1:" + FreePort.next();
        start(
                first.etcd(),
                Map.of("--data-dir", data, "--listen-client-urls", etcd, "--advertise-client-urls", etcd),
                folder.resolve("etcd.log"));
        start(
                first.apiServer(),
                Map.of(
                        "--etcd-servers",
                        etcd,
                        "--secure-port",
                        server.getPort(),
                        "--audit-log-path",
                        folder.resolve("audit.log")),
                folder.resolve("apiserver.log"));
        admin = new AdminClient(server, original.certificate(), original.token(ControlPlane.User.ADMIN));
    }

    private void start(ProcessHandle like, Map<String, Object> changes, Path log) throws IOException {
        List<String> command = new ArrayList<>(List.of(like.info().command().orElseThrow()));
        for (String argument : PlaneProcesses.arguments(like)) {
            String flag = argument.replaceFirst("=.*", "");
            command.add(changes.containsKey(flag) ? flag + "=" + changes.get(flag) : argument);
        }
        processes.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    private static void signal(String name, ProcessHandle process) throws IOException, InterruptedException {
        if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("Cannot send " + name + " to etcd");
        }
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
