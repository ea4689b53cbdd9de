package dev.serai.readers.policies;

import dev.serai.model.Backend;
import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.policy.Site;
import dev.serai.resource.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The policies that name a backend by its host, as Istio's DestinationRule does, and the one that a gateway takes. */
record HostPolicies(Backend backend, List<PolicyPart> candidates) {
    private static final Key ANY = new Key("host", "any");
    private static final Pattern IN_CLUSTER = Pattern.compile("\\.svc\\..*");

    static List<Key> keys(Policy policy) {
        return List.of(ANY, new Key("for host", host(policy)));
    }

    static Optional<HostPolicies> of(Model model, Backend backend) {
        if (!backend.isService() || model.find(ANY).isEmpty()) {
            return Optional.empty();
        }
        List<PolicyPart> found =
                Hostnames.covering(
                                host(backend.object().name(), backend.object().namespace()))
                        .stream()
                        .flatMap(pattern -> model.find(new Key("for host", pattern), PolicyPart.class)
                                .sorted(Comparator.comparing(
                                        part -> part.policy().seniority())))
                        .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(new HostPolicies(backend, found));
    }

    /** A name without a dot is a Service of the policy's namespace. The cluster's domain is taken to suit. */
    private static String host(Policy policy) {
        String written = Objects.requireNonNull(policy.entry().attaching().host())
                .get(policy.settings())
                .text();
        if (written.equals("*")) {
            return "";
        }
        return written.contains(".")
                ? IN_CLUSTER.matcher(written).replaceFirst(".svc.cluster.local")
                : host(written, policy.ref().namespace());
    }

    private static String host(String service, String namespace) {
        return service + "." + namespace + ".svc.cluster.local";
    }

    /** It is sought in the gateway's namespace, then the Service's, then the root. The most specific host wins. */
    Optional<Placed> choose(Model model, Site site) {
        String home = site.gateway().namespace();
        Map<String, String> pods = model.part(site.gateway()) instanceof SelectableGateway gateway
                ? gateway.pods().labels()
                : null;
        return Stream.of(
                        home,
                        backend.object().namespace(),
                        PolicyReader.catalogue(model).rootNamespace())
                .map(namespace -> candidates.stream()
                        .filter(part -> part.ref().namespace().equals(namespace)
                                && part.entry().enforcing().by(site.controller())
                                && isVisible(part, home, pods))
                        .toList())
                .filter(visible -> !visible.isEmpty())
                .findFirst()
                // Those for one host are merged, and the first to have a trafficPolicy gives it.
                .flatMap(visible -> visible.stream()
                        .filter(part ->
                                host(part.policy()).equals(host(visible.get(0).policy())))
                        .sorted(Comparator.comparing(part -> selector(part).isEmpty()))
                        .filter(part ->
                                part.policy().settings().get("trafficPolicy").exists())
                        .findFirst())
                .map(part -> Placed.on(Node.of(backend.object()), forPort(part), null));
    }

    private static Map<String, String> selector(PolicyPart part) {
        return part.policy().settings().get("workloadSelector", "matchLabels").textFields();
    }

    private static boolean isVisible(PolicyPart part, String home, @Nullable Map<String, String> pods) {
        boolean local = part.ref().namespace().equals(home);
        if (!selector(part).isEmpty()) {
            return local
                    && (pods == null
                            || pods.entrySet().containsAll(selector(part).entrySet()));
        }
        List<String> exported = part.policy().settings().get("exportTo").texts();
        return exported.isEmpty()
                || exported.contains("*")
                || exported.contains(home)
                || local && exported.contains(".");
    }

    /** A port's settings replace the general ones whole. */
    private Policy forPort(PolicyPart part) {
        return ports(part).stream()
                .filter(port -> port.get("port", "number").value() instanceof Number number
                        && number.intValue() == backend.port())
                .findFirst()
                .map(port -> Policy.inline(
                        part.entry(), part.source().json(), Json.of(Map.of("trafficPolicy", port.toMap()))))
                .orElse(part.policy());
    }

    private static List<Json> ports(PolicyPart part) {
        return part.policy()
                .settings()
                .get("trafficPolicy", "portLevelSettings")
                .items();
    }

    /** @throws MalformedException for a field that {@link #choose} could not read */
    static void requireShape(PolicyPart part) {
        host(part.policy());
        selector(part);
        part.policy().settings().get("exportTo").texts();
        ports(part).forEach(port -> port.get("port", "number"));
    }
}
