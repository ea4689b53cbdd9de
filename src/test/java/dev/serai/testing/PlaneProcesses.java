package dev.serai.testing;

import dev.serai.sandbox.ControlPlane;
import java.util.List;

/** The processes that a test's own control plane has started. */
public record PlaneProcesses(ProcessHandle etcd, ProcessHandle apiServer) {
    public static PlaneProcesses of(ControlPlane plane) {
        String folder = plane.certificate().getParent().toString();
        return new PlaneProcesses(child("--data-dir=" + folder + "/etcd"), child("--cert-dir=" + folder));
    }

    public static List<String> arguments(ProcessHandle process) {
        return List.of(process.info().arguments().orElse(new String[0]));
    }

    private static ProcessHandle child(String argument) {
        return ProcessHandle.current()
                .children()
                .filter(child -> arguments(child).contains(argument))
                .findFirst()
                .orElseThrow();
    }
}
