package dev.serai.readers.traefik;

import dev.serai.model.Backend;
import dev.serai.model.Doubt;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.readers.core.Backends;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.RouteTarget;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.core.Target;
import dev.serai.readers.ingress.ClassClaim;
import dev.serai.readers.ingress.IngressGateway;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Seniority;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One IngressRoute. */
record IngressRoutePart(
        Resource source,
        Map<String, String> labels,
        ClassClaim claim,
        TraefikRouter.Entry entry,
        List<TraefikRouter> routers,
        List<Finding> unknown)
        implements RouteTarget {
    private static final Kind TRAEFIK_SERVICE = Kind.parse("TraefikService.traefik.io");

    static IngressRoutePart of(Resource source, Json object) {
        Ref ref = source.ref();
        Json spec = object.get("spec");
        Json options = spec.get("tls", "options");
        TraefikRouter.Entry entry = new TraefikRouter.Entry(
                spec.get("entryPoints").texts(),
                spec.get("tls").exists(),
                options.get("name").text().isEmpty() ? "" : named(options, ref));
        Numbers numbers = new Numbers(ref);
        List<TraefikRouter> routers = new ArrayList<>(1);
        for (Json route : spec.get("routes").items()) {
            routers.add(router(
                    ref,
                    spec,
                    route,
                    new RuleDraft(FieldRef.of(ref, route), Seniority.of(object), routers.size()),
                    entry,
                    numbers));
        }
        return new IngressRoutePart(
                source,
                Target.labelsOf(object),
                ClassClaim.of(object, true),
                entry,
                List.copyOf(routers),
                numbers.unknown());
    }

    private static TraefikRouter router(
            Ref ref, Json spec, Json route, RuleDraft rule, TraefikRouter.Entry entry, Numbers numbers) {
        List<Doubt> doubts = new ArrayList<>(0);
        List<Backend> backends = new ArrayList<>(1);
        List<String> portNames = new ArrayList<>(1);
        List<Json> middlewares = new ArrayList<>(route.get("middlewares").items());
        List<Json> services = route.get("services").items();
        for (Json service : services) {
            Json port = service.get("port");
            boolean byName = port.value() instanceof String text && !Placeholder.isIn(text);
            boolean plain = service.get("kind").text("Service").equals("Service");
            Ref object = new Ref(
                    plain ? Kind.SERVICE : TRAEFIK_SERVICE,
                    service.get("namespace").text(ref.namespace()),
                    service.get("name").text());
            backends.add(new Backend(
                    object,
                    byName ? 0 : numbers.of(port, 0),
                    services.size() == 1 ? 1 : numbers.of(service.get("weight"), 1),
                    List.of(),
                    null,
                    service.path().intern()));
            portNames.add(byName ? port.text() : "");
            if (!plain || services.size() > 1 && service.get("middlewares").exists()) {
                String why = object + " has backends or middlewares of its own, which Serai does not follow";
                rule.unmodelled(FieldRef.of(ref, service), why);
                doubts.add(new Doubt(
                        object,
                        why,
                        Protection.ALL.stream()
                                .filter(each -> each != Protection.CLIENT_TLS)
                                .collect(Collectors.toSet()),
                        false));
            } else {
                middlewares.addAll(service.get("middlewares").items());
            }
            if (service.get("serversTransport").exists()
                    || service.get("scheme").text().equals("https")) {
                doubts.add(new Doubt(
                        object,
                        "Traefik may verify " + object + ", as its transport says",
                        Set.of(Protection.BACKEND_TLS),
                        false));
            }
        }
        if (spec.get("parentRefs").exists() || route.get("syntax").text().equals("v2")) {
            String why = ref + " has " + (spec.get("parentRefs").exists() ? "parentRefs" : "syntax v2")
                    + ", which Serai does not follow";
            rule.unmodelled(FieldRef.of(ref, route), why);
            doubts.add(new Doubt(ref, why, Protection.ALL, true));
        }
        for (Json middleware : middlewares) {
            if (!middleware.get("namespace").text(ref.namespace()).equals(ref.namespace())
                    && !middleware.get("name").text().contains("@")) {
                Ref other = new Ref(
                        TraefikReader.MIDDLEWARE,
                        middleware.get("namespace").text(),
                        middleware.get("name").text());
                doubts.add(new Doubt(
                        other,
                        other
                                + " is in another namespace, so the rule is served only with allowCrossNamespace, and a broader one may take its requests",
                        Protection.OF_REQUESTS,
                        true));
            }
        }
        return TraefikRouter.of(
                rule.to(backends),
                route.get("match").text(),
                route.get("priority").integer(0),
                portNames,
                entry,
                middlewares.stream().map(middleware -> named(middleware, ref)).toList(),
                List.copyOf(doubts));
    }

    private static String named(Json reference, Ref owner) {
        String name = reference.get("name").text();
        return name.contains("@")
                ? TraefikReader.qualified(name, owner.namespace())
                : reference.get("namespace").text(owner.namespace()) + "/" + name;
    }

    @Override
    public List<String> hostnames() {
        List<String> hosts = routers.stream()
                .flatMap(router -> router.hosts().stream())
                .distinct()
                .toList();
        return hosts.equals(List.of("")) ? List.of() : hosts;
    }

    @Override
    public List<Rule> rules() {
        return routers.stream().map(TraefikRouter::rule).toList();
    }

    @Override
    public List<Key> keys() {
        List<Key> keys = RouteTarget.super.keys();
        keys.add(Key.listed(claim));
        entry.unusual().forEach(point -> keys.add(Key.listed(point)));
        return keys;
    }

    @Override
    public boolean asksFor(Listener listener) {
        return claim.mayMean(listener.gateway()) && entry.asksFor(listener);
    }

    @Override
    public List<String> unfollowed() {
        return entry.unusual().stream()
                .map(point -> ref() + " is on the entry point " + point.name()
                        + ", whose port only Traefik's static configuration has")
                .toList();
    }

    @Override
    public List<Route> routes(Model model) {
        return new Routers(claim.resolve(model)).routes(ref(), routers, entry.tls());
    }

    // The first of its kind may decide where the Ingresses without a class go.
    @Override
    public Optional<List<Ref>> reach(Model model) {
        return model.find(Key.listed(claim)).size() == 1 ? Optional.empty() : Optional.of(List.of(ref()));
    }

    @Override
    public void link(Model model, Links links) {
        IngressGateway gateway = claim.resolve(model);
        gateway.link(this, links);
        new Routers(gateway).link(routers, links);
        unknown.forEach(links::finding);
        routers.forEach(router -> router.backends(model)
                .forEach(backend -> Backends.link(model, ref(), router.rule().node(), backend, false, links)));
    }
}
