package dev.serai.cluster.members;

import dev.serai.cluster.Scope;
import dev.serai.cluster.kubeconfig.Permissions;
import dev.serai.resource.Kind;
import dev.serai.resource.Selector;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where members are looked for, and what their credentials may do.
 *
 * @param namespace narrows the search; empty for each source's own
 * @param commands the exec plugins that a member's credentials may run
 * @param hub names the hub on the members; empty for the UID of its namespace {@code kube-system}
 * @param inPod whether the hub's Services can be reached
 */
public record FleetSettings(
        List<FleetSource> sources,
        String namespace,
        String operatorNamespace,
        List<String> commands,
        String hub,
        boolean inPod) {
    public static final FleetSettings NONE = new FleetSettings(List.of(), "", "", List.of(), "", false);

    /** What tells one cluster from another. */
    public static final Scope KUBE_SYSTEM = new Scope(Kind.NAMESPACE, "", "kube-system", Selector.ALL);

    /** All that the directory reads on the hub. */
    public List<Scope> scopes() {
        return Stream.concat(
                        sources.stream().flatMap(source -> source.scopes(this).stream()),
                        Stream.of(KUBE_SYSTEM).filter(scope -> hub.isEmpty() && !sources.isEmpty()))
                .toList();
    }

    String namespaceOr(String usual) {
        return namespace.isEmpty() ? usual : namespace;
    }

    Permissions permissions() {
        return new Permissions(false, commands::contains, false, System.getenv());
    }
}
