package dev.serai.readers.istio;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Doubt;
import dev.serai.model.Gateway;
import dev.serai.model.Guards;
import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Port;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Scheme;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.policy.Attaching;
import dev.serai.policy.Enforcing;
import dev.serai.policy.Remark;
import dev.serai.policy.Site;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.core.ServicePart;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.readers.policies.PolicyStack;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The pods that some Gateways select. Their servers add up, and the oldest for a port and host stands for all. Immutable. */
final class Proxy {
    private static final String CONTROLLER = "istio.io/gateway-controller";
    private static final String PROFILE = "istio-virtual-services";

    private final Model model;
    private final Map<String, String> labels;
    private final Set<String> namespaces = new TreeSet<>();
    private final Map<List<Object>, Listener> listeners = new LinkedHashMap<>();

    private Proxy(Model model, Map<String, String> selector) {
        this.model = model;
        this.labels = new HashMap<>(selector);
        // The Service in front of the pods shows where they are, and more of their labels.
        model.all(Kind.SERVICE, ServicePart.class)
                .filter(service ->
                        !selector.isEmpty() && service.selector().entrySet().containsAll(selector.entrySet()))
                .forEach(service -> {
                    namespaces.add(service.ref().namespace());
                    labels.putAll(service.selector());
                });
        model.all(IstioReader.GATEWAY, ServersPart.class)
                .filter(gateway -> gateway.selector().equals(selector))
                .sorted(Comparator.comparing(ServersPart::seniority))
                .forEach(gateway -> gateway.servers()
                        .forEach(server ->
                                listeners.computeIfAbsent(place(server), same -> listener(gateway.ref(), server))));
    }

    static Proxy of(Model model, ServersPart gateway) {
        return model.memo(new Key("proxy", gateway.selector()), () -> new Proxy(model, gateway.selector()));
    }

    private static List<Object> place(ServersPart.Server server) {
        return List.of(server.port(), server.hostname());
    }

    private Listener listener(Ref gateway, ServersPart.Server server) {
        return new Listener(
                gateway,
                List.of(Node.of(gateway), Node.of(gateway, server.name())),
                server.protocol(),
                server.port(),
                server.hostname(),
                server.source(),
                () -> model.memo(server, () -> guards(gateway, server)));
    }

    Listener listener(ServersPart.Server server) {
        return Objects.requireNonNull(listeners.get(place(server)));
    }

    /** Whether an {@code exportTo} lets the pods see an object. Where their namespace is not known, it is taken to. */
    boolean sees(List<String> exported) {
        return exported.isEmpty()
                || exported.contains("*")
                || (namespaces.isEmpty()
                        ? !exported.equals(List.of("~"))
                        : namespaces.stream().anyMatch(exported::contains));
    }

    Gateway gateway(ServersPart part) {
        Map<Boolean, List<Listener>> own = listeners.values().stream()
                .collect(
                        Collectors.partitioningBy(listener -> listener.gateway().equals(part.ref())));
        Map<Listener, String> notes = new LinkedHashMap<>();
        part.servers().stream()
                .filter(server -> !listener(server).gateway().equals(part.ref()))
                .forEach(server -> notes.put(
                        listener(part.ref(), server),
                        "%s has the port and host of %s on the same pods, and its routes are shown there"
                                .formatted(Node.of(part.ref(), server.name()), listener(server))));
        return new Gateway(
                part.ref(),
                profile(model),
                own.getOrDefault(true, List.of()),
                own.getOrDefault(false, List.of()),
                "",
                notes);
    }

    static Gateway presumed(Model model, Ref absent) {
        return model.memo(new Key("absent", absent), () -> {
            Guards guards = OwnGuards.over(
                    OwnGuards.NONE,
                    Protections.NONE,
                    List.of(new Doubt(
                            absent,
                            absent + " was not found, and may have policies and settings of its own",
                            Protection.ALL,
                            false)));
            Listener listener = new Listener(
                    absent,
                    List.of(Node.of(absent, "*")),
                    "HTTPS",
                    new Port(Scheme.HTTPS, 443),
                    "",
                    FieldRef.of(absent),
                    () -> guards);
            return new Gateway(
                    absent,
                    profile(model),
                    List.of(listener),
                    List.of(),
                    absent + " is not among the objects, and is taken to serve this on HTTPS",
                    Map.of());
        });
    }

    private static Profile profile(Model model) {
        return PolicyReader.catalogue(model).profiled(PROFILE).profile();
    }

    private Guards guards(Ref gateway, ServersPart.Server server) {
        PolicyStack stack = new PolicyStack(model);
        PolicyReader.catalogue(model).entries().stream()
                .filter(entry -> entry.attaches(Attaching.Method.WORKLOAD)
                        && entry.enforcing().by(CONTROLLER))
                .flatMap(entry -> model.all(entry.kind(), PolicyPart.class))
                .forEach(part -> place(part, gateway, stack));
        Site site = new Site(
                gateway,
                gateway,
                CONTROLLER,
                server.protocol(),
                server.port().number(),
                server.protocol().startsWith("HTTP") ? GatewayApi.HTTP_ROUTE : GatewayApi.TCP_ROUTE,
                false,
                Set.of(),
                server.protocol().equals("HTTPS") || server.mutual()
                        ? Set.of()
                        : Set.of(Enforcing.Requirement.TERMINATES_TLS),
                Set.of());
        return OwnGuards.over(
                PolicyGuards.Above.of(model, site, stack, null).over(new PolicyStack(model)),
                server.mutual()
                        ? Protections.of(Map.of(Protection.CLIENT_TLS, new Verdict(State.ON, List.of(gateway))))
                        : Protections.NONE,
                List.of());
    }

    private void place(PolicyPart part, Ref gateway, PolicyStack stack) {
        Map<String, String> wanted = part.policy().targets().workload();
        if (wanted == null
                || wanted.entrySet().stream()
                        .anyMatch(label -> !labels.getOrDefault(label.getKey(), label.getValue())
                                .equals(label.getValue()))) {
            return;
        }
        String home = part.ref().namespace();
        boolean chosen = labels.entrySet().containsAll(wanted.entrySet());
        boolean near = home.equals(PolicyReader.catalogue(model).rootNamespace()) || namespaces.contains(home);
        if (near && chosen) {
            stack.inline(Node.of(gateway), part.policy());
        } else if (near || namespaces.isEmpty() && chosen && (!wanted.isEmpty() || home.equals(gateway.namespace()))) {
            stack.remark(Remark.doubt(
                    part.entry(),
                    part.ref(),
                    "%s may select the pods of %s, whose namespace or labels are not known"
                            .formatted(part.ref(), gateway)));
        }
    }
}
