package dev.serai.console;

import java.util.Optional;

/**
 * The replica that holds the Lease, as one that stands by knows it.
 *
 * @param consolePort this replica's, which the pods of a Deployment share
 */
public record Leader(String namespace, String pod, int consolePort) {
    /** Whoever may write the Lease chooses the name, and a reader will paste this into a shell. */
    String command() {
        return pod.matches("[a-z0-9][a-z0-9.-]*")
                ? "kubectl -n " + namespace + " port-forward pod/" + pod + " " + consolePort
                : "kubectl -n " + namespace + " get lease serai";
    }

    /** What a replica that does not lead tells a reader of passes. */
    static String standby(Optional<Leader> leader) {
        return "This replica stands by, so it records only admissions; "
                + leader.map(known -> "to reach the leader, end this port-forward and run: " + known.command())
                        .orElse("it knows of no leader, so try again shortly, or read its log.");
    }
}
