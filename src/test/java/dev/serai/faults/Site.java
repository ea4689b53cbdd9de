package dev.serai.faults;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A home cluster that one test has to itself, since the jobs look at all of it, and two constraint kinds of its own in
 * the shared user cluster. Starting a cluster is slow, so a site is emptied and lent again.
 */
final class Site {
    static final String NAMESPACE = "serai-system";
    static final String GATEKEEPER = "constraints.gatekeeper.sh";
    static final List<String> KINDS = List.of(
            "GatewayClass",
            "ContourDeployment",
            "Gateway",
            "GatewayTLSPolicy",
            "ReferenceGrant",
            "HTTPRoute",
            "AuthPolicy",
            "Constraint",
            "Cluster");

    private static final Queue<Site> IDLE = new ConcurrentLinkedQueue<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    final TestCluster home = TestCluster.fresh();
    final TestCluster user = TestCluster.sharedUser();
    final List<String> types;

    private Site() {
        int number = COUNT.incrementAndGet();
        types = List.of("Labels" + number, "Repos" + number);
        List.of("a", "b", "witness", "witness-guest").forEach(home::namespace);
        home.installCrds(KINDS.toArray(String[]::new));
        types.forEach(user::installConstraintCrd);
    }

    static Site borrow() {
        Site idle = IDLE.poll();
        return idle != null ? idle : new Site();
    }

    /** With all its CRDs in place, and no Serai running. */
    void giveBack() {
        for (Json constraint : home.list("Constraint", NAMESPACE)) {
            home.patch("Constraint", NAMESPACE, Ref.of(constraint).name(), "metadata: {finalizers: null}");
        }
        objects().forEach(object -> home.admin().delete(Ref.of(object)));
        types.forEach(type -> user.delete(type + "." + GATEKEEPER, "", ""));
        home.delete("ConfigMap", NAMESPACE, "");
        home.delete(Kind.EVENT.toString(), NAMESPACE, "");
        IDLE.add(this);
    }

    Shop shop(String namespace) {
        return new Shop(home, namespace);
    }

    /** All of the {@link #KINDS}. */
    List<Json> objects() {
        List<Json> objects = new ArrayList<>();
        KINDS.forEach(kind -> objects.addAll(home.list(kind, "")));
        return objects;
    }

    /** Everything that Serai writes to, but for Events and certificates. */
    List<Json> written() {
        List<Json> objects = new ArrayList<>();
        List.of("GatewayClass", "GatewayTLSPolicy", "Constraint").forEach(kind -> objects.addAll(home.list(kind, "")));
        List.of("gateway-tls", "topology").forEach(name -> objects.add(home.get("ConfigMap", NAMESPACE, name)));
        types.forEach(type -> objects.addAll(user.list(type + "." + GATEKEEPER, "")));
        objects.removeIf(object -> !object.exists());
        return objects;
    }

    Json target(String type, String name) {
        return user.get(type + "." + GATEKEEPER, "", name);
    }

    /** The types that have a target of that name. */
    List<String> targets(String name) {
        return types.stream().filter(type -> target(type, name).exists()).toList();
    }

    /** Makes the Cluster, or changes whether it is paused. */
    void pause(boolean paused) {
        home.apply("""
                apiVersion: kubermatic.k8c.io/v1
                kind: Cluster
                metadata: {name: user}
                spec:
                  pause: %b
                  cloud: {dc: here, providerName: bringyourown}
                  clusterNetwork: {dnsDomain: local, proxyMode: ipvs, pods: {cidrBlocks: []}, services: {cidrBlocks: []}}
                  exposeStrategy: NodePort
                  humanReadableName: user
                  version: 1.34.3
                """.formatted(paused));
        home.patchStatus("Cluster", "", "user", "status: {namespaceName: " + NAMESPACE + "}");
    }
}
