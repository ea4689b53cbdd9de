package dev.serai.readers.istio;

import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.readers.core.Backends;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.RouteTarget;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.core.Target;
import dev.serai.readers.core.Tenancy;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Seniority;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One VirtualService.
 *
 * @param hosts none for a delegate
 * @param gateways without the mesh
 * @param exported the namespaces that may see it; none for all
 */
record VirtualServicePart(
        Resource source,
        Map<String, String> labels,
        Seniority seniority,
        List<String> hosts,
        List<Ref> gateways,
        List<String> exported,
        List<IstioRoute> written,
        List<Finding> unknown)
        implements RouteTarget {
    record Binding(Ref gateway) {}

    static VirtualServicePart of(Resource source, Json object) {
        Ref ref = source.ref();
        Json spec = object.get("spec");
        Seniority seniority = new Seniority(Seniority.of(object).created(), ref.name() + " " + ref.namespace());
        Numbers numbers = new Numbers(ref);
        List<IstioRoute> routes = new ArrayList<>(1);
        for (String protocol : List.of("HTTP", "TLS", "TCP")) {
            for (Json route : spec.get(protocol.toLowerCase(Locale.ROOT)).items()) {
                routes.add(IstioRoute.of(
                        ref,
                        route,
                        protocol,
                        new RuleDraft(FieldRef.of(ref, route), seniority, routes.size()),
                        numbers));
            }
        }
        return new VirtualServicePart(
                source,
                Target.labelsOf(object),
                seniority,
                spec.get("hosts").texts().stream()
                        .map(IstioReader::hostname)
                        .distinct()
                        .toList(),
                gateways(spec, ref.namespace()).stream()
                        .filter(gateway -> !gateway.name().equals("mesh"))
                        .toList(),
                spec.get("exportTo").texts().stream()
                        .map(namespace -> namespace.equals(".") ? ref.namespace() : namespace)
                        .toList(),
                List.copyOf(routes),
                numbers.unknown());
    }

    /** Each is {@code name}, {@code namespace/name} or, as it once was, {@code name.namespace.svc.cluster.local}. */
    static List<Ref> gateways(Json holder, String home) {
        return holder.get("gateways").texts().stream()
                .map(text -> {
                    String[] parts = text.split(text.contains("/") ? "/" : "\\.", -1);
                    return text.contains("/")
                            ? new Ref(IstioReader.GATEWAY, parts[0].equals(".") ? home : parts[0], parts[1])
                            : new Ref(IstioReader.GATEWAY, parts.length > 1 ? parts[1] : home, parts[0]);
                })
                .distinct()
                .toList();
    }

    private static Key delegatingTo(Ref delegate) {
        return new Key("delegate", delegate);
    }

    @Override
    public List<String> hostnames() {
        return hosts.equals(List.of("")) ? List.of() : hosts;
    }

    @Override
    public List<Rule> rules() {
        return written.stream().map(IstioRoute::rule).toList();
    }

    /** One for the mesh is no way in, and a delegate's rules are listed with its parents'. */
    @Override
    public List<Key> keys() {
        List<Key> keys = RouteTarget.super.keys();
        if (gateways.isEmpty()) {
            keys.removeIf(key -> key.equals(Key.ROUTES) || key.equals(Key.hostname("")) || !hosts.isEmpty());
            return keys;
        }
        gateways.forEach(gateway -> keys.add(Key.listed(new Binding(gateway))));
        for (IstioRoute route : written) {
            Optional.ofNullable(route.delegate()).ifPresent(delegate -> keys.add(delegatingTo(delegate)));
            (route.protocol().equals("TCP") ? List.of("") : route.serverNames())
                    .forEach(name -> keys.add(Key.hostname(name)));
        }
        return keys;
    }

    @Override
    public boolean asksFor(Listener listener) {
        return gateways.contains(listener.gateway());
    }

    @Override
    public List<Route> routes(Model model) {
        return hosts.isEmpty()
                ? model.find(delegatingTo(ref())).stream()
                        .filter(parent -> parent instanceof VirtualServicePart root && !root.hosts.isEmpty())
                        .flatMap(parent -> model.routes(parent).stream())
                        .toList()
                : new Bindings(model, this).routes();
    }

    @Override
    public Optional<List<Ref>> reach(Model model) {
        return Optional.of(List.of(ref()));
    }

    @Override
    public void link(Model model, Links links) {
        if (gateways.isEmpty() && model.find(delegatingTo(ref())).isEmpty()) {
            return;
        }
        Node node = Node.of(ref());
        links.node(node);
        unknown.forEach(links::finding);
        gateways.forEach(gateway -> Tenancy.missing(
                model,
                new FieldRef(ref(), "spec.gateways"),
                gateway,
                Reason.NoMatchingParent,
                "the name and namespace in gateways",
                links));
        model.routes(this).stream()
                .filter(route -> model.has(route.listener().gateway()))
                .forEach(route -> links.edge(route.listener().node(), node));
        for (IstioRoute route : written) {
            Rule rule = route.rule();
            links.edge(node, rule.node());
            rule.backends().forEach(backend -> Backends.link(model, ref(), rule.node(), backend, false, links));
            Optional.ofNullable(route.delegate())
                    .ifPresent(delegate -> Tenancy.missing(
                            model,
                            rule.source().child("delegate"),
                            delegate,
                            Reason.BackendNotFound,
                            "the delegate",
                            links));
        }
    }
}
