package dev.serai.readers.core;

import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Workload;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Entry;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One Service.
 *
 * @param annotated the policies that its annotations name
 * @param exposure the field that lets clients outside the cluster reach it; empty if none does
 * @param alias the Service that an ExternalName stands for
 */
public record ServicePart(
        Resource source,
        Map<String, String> labels,
        List<ServicePort> ports,
        Map<String, String> selector,
        List<Ref> annotated,
        String exposure,
        @Nullable Ref alias,
        List<Finding> unknown)
        implements Target, Workload {
    private static final java.util.regex.Pattern IN_CLUSTER =
            java.util.regex.Pattern.compile("([a-z0-9-]+)\\.([a-z0-9-]+)\\.svc(\\.[a-z0-9.-]*)?");

    /**
     * @param number 0 if it is not known
     * @param target the name or number of the pods' port
     */
    public record ServicePort(String name, int number, String target) {}

    static ServicePart of(Resource source, Json object, Catalogue catalogue) {
        Json spec = object.get("spec");
        Numbers numbers = new Numbers(source.ref());
        List<ServicePort> ports = spec.get("ports").items().stream()
                .map(port -> new ServicePort(
                        port.get("name").text().intern(),
                        numbers.of(port.get("port"), 0),
                        String.valueOf(port.get(port.get("targetPort").exists() ? "targetPort" : "port")
                                        .value())
                                .intern()))
                .toList();
        boolean typed =
                List.of("LoadBalancer", "NodePort").contains(spec.get("type").text());
        Matcher name = IN_CLUSTER.matcher(spec.get("externalName").text());
        return new ServicePart(
                source,
                Target.labelsOf(object),
                List.copyOf(ports),
                Map.copyOf(spec.get("selector").textFields()),
                annotated(catalogue, source.ref(), object),
                typed ? "spec.type" : spec.get("externalIPs").items().isEmpty() ? "" : "spec.externalIPs",
                name.matches() ? new Ref(Kind.SERVICE, name.group(2), name.group(1)) : null,
                numbers.unknown());
    }

    /** The policies that the annotations of a Service or a route name, in its own namespace. */
    public static List<Ref> annotated(Catalogue catalogue, Ref owner, Json object) {
        List<Ref> named = new ArrayList<>(0);
        for (Entry entry : catalogue.annotated()) {
            for (String name : Metadata.of(object)
                    .annotation(entry.attaching().annotation())
                    .split(",", -1)) {
                if (!name.isBlank()) {
                    named.add(new Ref(entry.kind(), owner.namespace(), name.strip()));
                }
            }
        }
        return List.copyOf(named);
    }

    @Override
    public List<String> sections() {
        return ports.stream().map(ServicePort::name).toList();
    }

    /** Where a reference to that port leads: to the Service itself if it names none, or an ExternalName lists none. */
    public List<Node> entries(int number) {
        return number == 0 || ports.isEmpty()
                ? List.of(Node.of(ref()))
                : ports.stream()
                        .filter(port -> port.number == number || port.number == 0)
                        .map(port -> Node.of(ref(), port.name))
                        .toList();
    }

    @Override
    public List<Key> keys() {
        List<Key> keys = new ArrayList<>(1);
        selector.forEach((key, value) -> keys.add(selecting(ref(), key, value)));
        Optional.ofNullable(alias).ifPresent(service -> keys.add(new Key("alias", service)));
        return keys;
    }

    // Without the pods, two selectors are known to share some only where one holds the other.
    @Override
    public List<Ref> twins(Model model) {
        Stream<Ref> selecting = selector.entrySet().stream()
                .map(label -> model.find(selecting(ref(), label.getKey(), label.getValue())))
                .flatMap(List::stream)
                .map(ServicePart.class::cast)
                .filter(other -> selector.entrySet().containsAll(other.selector.entrySet())
                        || other.selector.entrySet().containsAll(selector.entrySet()))
                .map(Part::ref);
        return Stream.of(
                        selecting,
                        Stream.ofNullable(alias),
                        model.find(new Key("alias", ref())).stream().map(Part::ref))
                .flatMap(refs -> refs)
                .filter(other -> !other.equals(ref()))
                .distinct()
                .toList();
    }

    static Key selecting(Ref beside, String key, String value) {
        return new Key("selector", beside.namespace() + "/" + key + "=" + value);
    }

    /** It is a node only while a route that may do so forwards to it, so that route draws it. */
    @Override
    public void link(Model model, Links links) {
        unknown.forEach(links::finding);
    }

    @Override
    public Optional<List<Ref>> reach(Model model) {
        if (!model.find(consulting(ref())).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                model.find(Key.backend(ref())).stream().map(Part::ref).toList());
    }

    /** The policies that ask a Service about each request. */
    public static Key consulting(Ref service) {
        return new Key("consults", service);
    }
}
