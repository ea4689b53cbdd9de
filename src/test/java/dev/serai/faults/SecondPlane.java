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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A second control plane on loopback, with the first one's certificate and tokens. */
final class SecondPlane implements AutoCloseable {
    final URI server = URI.create("https://127.0.0.1:" + FreePort.next());
    final AdminClient admin;
    private final PlaneProcesses first;
    private final Path folder;
    private final List<Process> processes = new ArrayList<>();

    private SecondPlane(ControlPlane original, Path folder) {
        this.first = PlaneProcesses.of(original);
        this.folder = folder;
        this.admin = new AdminClient(server, original.certificate(), original.token(ControlPlane.User.ADMIN));
    }

    /** On a copy of the first one's etcd, which is taken now. */
    static SecondPlane restored(ControlPlane original, Path folder) throws IOException, InterruptedException {
        SecondPlane second = new SecondPlane(original, folder);
        ProcessHandle etcd = second.first.etcd();
        Path data = folder.resolve("etcd");
        signal("STOP", etcd);
        try {
            copy(original.certificate().resolveSibling("etcd"), data);
        } finally {
            signal("CONT", etcd);
        }
        // Each finds etcd's socket in its working folder.
        second.start(etcd, Map.of("--data-dir", data), folder, "etcd.log");
        second.startApiServer(Map.of(), folder);
        return second;
    }

    /** On the first one's etcd. */
    static SecondPlane withFlags(ControlPlane original, Path folder, Map<String, Object> flags) throws IOException {
        SecondPlane second = new SecondPlane(original, folder);
        second.startApiServer(flags, original.certificate().getParent());
        return second;
    }

    Path auditLog() {
        return folder.resolve("audit.log");
    }

    private void startApiServer(Map<String, Object> flags, Path besideEtcd) throws IOException {
        Map<String, Object> changes = new HashMap<>(flags);
        changes.put("--secure-port", server.getPort());
        changes.put("--audit-log-path", auditLog());
        start(first.apiServer(), changes, besideEtcd, "apiserver.log");
    }

    private void start(ProcessHandle like, Map<String, Object> changes, Path working, String log) throws IOException {
        List<String> command = new ArrayList<>(List.of(like.info().command().orElseThrow()));
        command.addAll(PlaneProcesses.arguments(like));
        command.removeIf(argument -> changes.containsKey(argument.replaceFirst("=.*", "")));
        changes.forEach((flag, value) -> command.add(flag + "=" + value));
        processes.add(new ProcessBuilder(command)
                .directory(working.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log).toFile())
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
