package dev.serai.readers.core;

import dev.serai.model.Doubt;
import dev.serai.model.Exempting;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Protection;
import dev.serai.policy.ProxyEntry;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the login proxies that the Services of one model lead to. */
public record LoginProxies(Model model) {
    /** Whether the Service is absent only because a proxy's own controller makes it. */
    boolean isMadeElsewhere(Ref service) {
        return !model.has(service)
                && entries().anyMatch(entry -> entry.makes(service))
                && model.base().filter(base -> base.has(service)).isEmpty();
    }

    /** @param port 0 if it is not known; each must then lead to a proxy */
    public Optional<Exempting> guard(Ref service, int port) {
        Ref target =
                model.part(service) instanceof ServicePart named && named.alias() != null ? named.alias() : service;
        if (model.part(target) instanceof ServicePart found
                && selected(found).findAny().isPresent()) {
            List<Optional<LoginProxy>> reached = found.ports().stream()
                    .filter(each -> port == 0 || each.number() == 0 || each.number() == port)
                    .map(each -> selected(found)
                            .filter(proxy -> proxy.ports().contains(each.target()))
                            .findFirst())
                    .toList();
            return reached.isEmpty() || reached.contains(Optional.empty())
                    ? Optional.empty()
                    : reached.get(0).map(LoginProxy::guard);
        }
        return entries().filter(entry -> entry.makes(target)).findFirst().map(entry -> LoginProxy.guard(entry, target));
    }

    /** Where only its name tells that a Service may lead to a proxy. */
    public Optional<Doubt> doubt(Ref service) {
        return entries()
                .filter(entry -> entry.hints().stream().anyMatch(service.name()::contains))
                .filter(entry -> !(model.part(service) instanceof ServicePart found)
                        || selected(found).findAny().isEmpty())
                .findFirst()
                .map(entry -> new Doubt(
                        new Ref(CoreReader.PODS.get(0), service.namespace(), service.name()),
                        service + " may lead to " + entry.name() + ", whose pods were not read",
                        Set.of(Protection.AUTHENTICATION),
                        false));
    }

    /** The Services of the proxies that pass requests to a Service, and those that its own proxies pass them to. */
    public Stream<Ref> linked(Ref service) {
        return Stream.concat(
                model.find(PodsPart.passingTo(service), PodsPart.class).flatMap(this::servicesOf),
                model.part(service) instanceof ServicePart found
                        ? selected(found).flatMap(proxy -> proxy.upstreams().stream())
                        : Stream.empty());
    }

    private Stream<Ref> servicesOf(PodsPart pods) {
        return pods.labels().entrySet().stream()
                .flatMap(label -> model.find(
                        ServicePart.selecting(pods.ref(), label.getKey(), label.getValue()), ServicePart.class))
                .filter(pods::isSelectedBy)
                .map(Part::ref);
    }

    private Stream<LoginProxy> selected(ServicePart service) {
        return model.find(PodsPart.proxiesIn(service.ref().namespace()), PodsPart.class)
                .filter(pods -> pods.isSelectedBy(service))
                .flatMap(pods -> pods.proxies().stream());
    }

    private Stream<ProxyEntry> entries() {
        return model
                .memo(LoginProxies.class, () -> model.reader(CoreReader.class).catalogue())
                .proxies()
                .stream();
    }
}
