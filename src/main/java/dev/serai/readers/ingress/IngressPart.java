package dev.serai.readers.ingress;

import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Origin;
import dev.serai.model.Part;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.readers.core.Backends;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.RouteTarget;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.core.Target;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Seniority;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One Ingress.
 *
 * @param hosts of its rules; an empty one for any
 * @param fallback its {@code defaultBackend}, as a path {@code /}
 * @param tls whether it has an entry there
 */
public record IngressPart(
        Resource source,
        Map<String, String> labels,
        Seniority seniority,
        ClassClaim claim,
        TextMap annotations,
        List<String> hosts,
        List<IngressPath> paths,
        @Nullable IngressPath fallback,
        boolean tls,
        List<Finding> unknown,
        List<IngressController> controllers)
        implements RouteTarget {

    static IngressPart of(Resource source, Json object, List<IngressController> controllers) {
        Ref ref = source.ref();
        Json spec = object.get("spec");
        Seniority seniority = Seniority.of(object);
        Numbers numbers = new Numbers(ref);
        Set<String> hosts = new LinkedHashSet<>();
        List<IngressPath> paths = new ArrayList<>(1);
        for (Json rule : spec.get("rules").items()) {
            String host = Hostnames.normal(rule.get("host").text());
            hosts.add(host);
            for (Json path : rule.get("http", "paths").items()) {
                paths.add(IngressPath.of(
                        host,
                        path,
                        path.get("backend"),
                        new RuleDraft(FieldRef.of(ref, path), seniority, paths.size()),
                        ref,
                        numbers));
            }
        }
        Json backend = spec.get("defaultBackend");
        IngressPath fallback = !backend.exists()
                ? null
                : IngressPath.of(
                        "",
                        Json.ABSENT,
                        backend,
                        new RuleDraft(FieldRef.of(ref, backend), seniority, 0)
                                .named("default", paths.size())
                                .ranked(Integer.MIN_VALUE)
                                .because(new Origin(
                                        Origin.Aspect.MATCH,
                                        FieldRef.of(ref, backend),
                                        "add a rule for the prefix / that leads to the default backend")),
                        ref,
                        numbers);
        Map<String, String> annotations = object.get("metadata", "annotations").textFields();
        annotations.remove(Metadata.LAST_APPLIED);
        return new IngressPart(
                source,
                Target.labelsOf(object),
                seniority,
                ClassClaim.of(object, false),
                new TextMap(new FieldRef(ref, "metadata.annotations"), Map.copyOf(annotations)),
                hosts.isEmpty() ? List.of("") : List.copyOf(hosts),
                List.copyOf(paths),
                fallback,
                !spec.get("tls").items().isEmpty(),
                numbers.unknown(),
                controllers);
    }

    public Stream<IngressPath> pathsOf(String host) {
        return paths.stream().filter(path -> path.host().equals(host));
    }

    /** Whether it has a default backend, and no rules. */
    public boolean isCatchAll() {
        return fallback != null && paths.isEmpty() && hosts.equals(List.of(""));
    }

    private Stream<IngressPath> allPaths() {
        return Stream.concat(paths.stream(), Stream.ofNullable(fallback));
    }

    @Override
    public List<String> hostnames() {
        return hosts.equals(List.of("")) ? List.of() : hosts;
    }

    @Override
    public List<Rule> rules() {
        return allPaths().map(IngressPath::written).toList();
    }

    @Override
    public List<Key> keys() {
        List<Key> keys = RouteTarget.super.keys();
        keys.add(Key.listed(claim));
        controllers.forEach(controller -> keys.addAll(controller.keys(this)));
        return keys;
    }

    @Override
    public boolean asksFor(Listener listener) {
        return claim.mayMean(listener.gateway())
                && controllers.stream().allMatch(controller -> controller.mayServe(this, listener));
    }

    @Override
    public List<Route> routes(Model model) {
        IngressGateway gateway = claim.resolve(model);
        return gateway.controller().routes(gateway, this);
    }

    // The other Ingresses of a host may serve it under more names. A class that is named may be where others without
    // one go.
    @Override
    public Optional<List<Ref>> reach(Model model) {
        return claim.resolve(model).controller().reachesFar(this)
                        || model.find(Key.listed(claim)).size() == 1
                ? Optional.empty()
                : Optional.of(hosts.stream()
                        .flatMap(host -> model.find(Key.hostname(host)).stream())
                        .map(Part::ref)
                        .toList());
    }

    @Override
    public void link(Model model, Links links) {
        IngressGateway gateway = claim.resolve(model);
        gateway.link(this, links);
        gateway.controller().link(gateway, this, links);
        unknown.forEach(links::finding);
        allPaths()
                .forEach(path -> Backends.link(model, ref(), path.written().node(), path.backend(model), false, links));
    }
}
