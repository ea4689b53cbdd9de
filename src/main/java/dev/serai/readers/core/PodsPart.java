package dev.serai.readers.core;

import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.policy.Catalogue;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A Deployment or the like. Only the login proxies among its containers count. */
record PodsPart(Resource source, Map<String, String> labels, List<LoginProxy> proxies) implements Part {
    static PodsPart of(Resource source, Json object, Catalogue catalogue) {
        try {
            Json template = object.get("spec", "template");
            List<LoginProxy> proxies = Stream.of("containers", "initContainers")
                    .flatMap(field -> template.get("spec", field).items().stream())
                    .flatMap(container -> catalogue.proxies().stream()
                            .filter(entry -> entry.runsIn(container.get("image").text()))
                            .map(entry -> LoginProxy.of(entry, source.ref(), container)))
                    .toList();
            return new PodsPart(source, proxies.isEmpty() ? Map.of() : Target.labelsOf(template), proxies);
        } catch (MalformedException e) {
            // An API server refuses it, so it runs no proxy. Its other faults are not for Serai to judge.
            return new PodsPart(source, Map.of(), List.of());
        }
    }

    static Key proxiesIn(String namespace) {
        return new Key("proxies", namespace);
    }

    static Key passingTo(Ref service) {
        return new Key("upstream", service);
    }

    @Override
    public List<Key> keys() {
        return proxies.isEmpty()
                ? List.of()
                : Stream.concat(
                                Stream.of(proxiesIn(ref().namespace())),
                                proxies.stream()
                                        .flatMap(proxy -> proxy.upstreams().stream())
                                        .map(PodsPart::passingTo))
                        .toList();
    }

    boolean isSelectedBy(ServicePart service) {
        return !service.selector().isEmpty()
                && labels.entrySet().containsAll(service.selector().entrySet());
    }

    @Override
    public Optional<List<Ref>> reach(Model model) {
        return proxies.isEmpty() ? Optional.of(List.of()) : Optional.empty();
    }
}
