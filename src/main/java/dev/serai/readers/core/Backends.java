package dev.serai.readers.core;

import dev.serai.model.Backend;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.RuleHolder;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins a rule's backend to the object that it names, whichever API the rule is of. */
public final class Backends {
    /**
     * @param why empty if the backend takes requests
     * @param excused whether only an object that is kept elsewhere is lacking
     */
    public record Fault(String why, boolean excused) {
        public static final Fault NONE = new Fault("", false);
    }

    private Backends() {}

    /** One that is not a Service is judged by its grant alone. @param granted whether another namespace's needs a grant */
    public static Fault fault(Model model, Ref route, Backend backend, boolean granted) {
        Ref target = backend.object();
        if (granted && !Tenancy.permits(model, route, target)) {
            boolean unseen = model.isElsewhere(target) && model.isElsewhere(Tenancy.namespaceOf(target));
            return new Fault(
                    "no ReferenceGrant permits it",
                    unseen && !Tenancy.permits(model.base().orElseThrow(), route, target));
        }
        if (model.part(target) instanceof ServicePart service) {
            return service.entries(backend.port()).isEmpty()
                    ? new Fault("the Service has no such port", false)
                    : Fault.NONE;
        }
        return backend.isService() && model.lacks(target) && !new LoginProxies(model).isMadeElsewhere(target)
                ? new Fault("it was not found", model.isElsewhere(target))
                : Fault.NONE;
    }

    /** With the number of a port that goes by name, if its Service is there. @param name empty if it goes by number */
    public static Backend atPort(Model model, Backend backend, String name) {
        if (name.isEmpty()
                || !(model.part(backend.object()) instanceof ServicePart service)
                || service.ports().isEmpty()) {
            return backend;
        }
        int number = service.ports().stream()
                .filter(port -> port.name().equals(name))
                .mapToInt(ServicePart.ServicePort::number)
                .findFirst()
                .orElse(-1);
        return new Backend(
                backend.object(), number, backend.weight(), backend.filters(), backend.rewrite(), backend.field());
    }

    /** @param rule null for a backend that answers no client, such as a mirror; it gets no node and no edge */
    public static void link(
            Model model, Ref route, @Nullable Node rule, Backend backend, boolean granted, Links links) {
        if (!backend.isService()) {
            return;
        }
        Ref ref = backend.object();
        FieldRef field = new FieldRef(route, backend.field());
        boolean permitted = !granted || Tenancy.check(model, field, ref, model.has(ref), links);
        if (!(model.part(ref) instanceof ServicePart service)) {
            if (permitted && !new LoginProxies(model).isMadeElsewhere(ref)) {
                Tenancy.missing(
                        model,
                        field,
                        ref,
                        Reason.BackendNotFound,
                        rule == null && model.part(route) instanceof RuleHolder
                                ? "the filter's backendRef"
                                : "the backendRef",
                        links);
            }
            return;
        }
        List<Node> entries = service.entries(backend.port());
        if (permitted && entries.isEmpty()) {
            String offered = service.ports().stream()
                    .map(port -> String.valueOf(port.number()))
                    .collect(Collectors.joining(" or "));
            links.finding(Finding.warning(
                    field,
                    Reason.BackendNotFound,
                    "%s has no port %s; set the backendRef's port to %s"
                            .formatted(ref, backend.port() < 0 ? "of that name" : backend.port(), offered)));
        }
        if (rule != null) {
            Node node = Node.of(ref);
            links.node(node);
            service.ports().forEach(port -> links.edge(node, Node.of(ref, port.name())));
            (permitted ? entries : List.<Node>of()).forEach(entry -> links.edge(rule, entry));
        }
    }
}
