package dev.serai.fleet;

import static dev.serai.testing.RouteDir.eventually;

import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.operator.EventLoops;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.sandbox.GatekeeperStandIn;
import dev.serai.sandbox.SandboxFleet;
import dev.serai.testing.TestCluster;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real API server with a stand-in for Gatekeeper. Two are shared by the whole JVM. */
public final class TestMember {
    static final String KIND = "K8sNeedsLabel.constraints.gatekeeper.sh";

    private static List<TestMember> shared;

    public final TestCluster cluster =
            TestCluster.fresh().installCrds("ConstraintTemplate", "SyncSet", "Config.config.gatekeeper.sh");

    private boolean stopped;

    private TestMember() {
        ApiServer server =
                new ApiServer(Kubeconfig.load(cluster.plane().kubeconfig(User.ADMIN), null), EventLoops.start());
        GatekeeperStandIn gatekeeper = new GatekeeperStandIn(server, cluster.admin());
        Executors.newSingleThreadScheduledExecutor(task -> {
                    Thread thread = new Thread(task, "gatekeeper");
                    thread.setDaemon(true);
                    return thread;
                })
                .scheduleWithFixedDelay(() -> catchUp(gatekeeper), 0, 50, TimeUnit.MILLISECONDS);
    }

    private synchronized void catchUp(GatekeeperStandIn gatekeeper) {
        if (!stopped) {
            gatekeeper.catchUp();
        }
    }

    /** Its API server goes on answering. */
    synchronized void stopGatekeeper(boolean stop) {
        stopped = stop;
    }

    public static synchronized List<TestMember> two() {
        if (shared == null) {
            TestCluster.programs();
            shared = Stream.of(1, 2).parallel().map(unused -> new TestMember()).toList();
        }
        return shared;
    }

    String token() {
        return cluster.plane().token(User.SERAI);
    }

    public String kubeconfig() {
        return kubeconfig(cluster.plane().server(), token());
    }

    public String kubeconfig(URI server, String token) {
        return SandboxFleet.kubeconfig(server, cluster.plane().certificate(), token);
    }

    Json constraint(String name) {
        return cluster.get(KIND, "", name);
    }

    Json template(String name) {
        return cluster.get("ConstraintTemplate", "", name);
    }

    /** Each constraint's action and label, by name. */
    Map<String, String> constraints() {
        Map<String, String> held = new TreeMap<>();
        cluster.list(KIND, "")
                .forEach(each -> held.put(
                        each.get("metadata", "name").text(),
                        each.get("spec", "enforcementAction").text() + " "
                                + each.get("spec", "parameters", "label").text()));
        return held;
    }

    String rego() {
        return template("k8sneedslabel").get("spec", "targets").toString();
    }

    void clear() {
        stopGatekeeper(false);
        cluster.delete("SyncSet", "", "");
        cluster.delete("ConstraintTemplate", "", "");
        eventually().until(() -> cluster.list(Kind.CRD.toString(), "").size() == 3);
    }
}
