package dev.serai.readers.ingress;

import dev.serai.model.Gateway;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Port;
import dev.serai.model.Profile;
import dev.serai.model.Route;
import dev.serai.model.RuleHolder;
import dev.serai.model.Scheme;
import dev.serai.policy.AnnotationEntry;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One IngressClass of one model, as a gateway that takes every host on 80 and 443. The class may be absent. Thread-safe. */
public final class IngressGateway {
    private final Model model;
    private final Ref ref;
    private final IngressController controller;
    private final List<Listener> listeners;

    private IngressGateway(Model model, Ref ref) {
        this.model = model;
        this.ref = ref;
        List<IngressController> known = model.reader(IngressReader.class).controllers();
        this.controller = known.stream()
                .filter(each -> model.part(ref) instanceof IngressReader.ClassPart found
                        ? each.isController(PolicyReader.catalogue(model).controller(found.controller()))
                        : each.isUsualName(ref.name()))
                .findFirst()
                .orElseThrow();
        this.listeners = List.of(
                listener(ref, controller.listenerNames().get(0), Scheme.HTTP),
                listener(ref, controller.listenerNames().get(1), Scheme.HTTPS));
    }

    static IngressGateway of(Model model, String name) {
        return model.memo(
                new Key("ingress class", name),
                () -> new IngressGateway(model, new Ref(IngressReader.INGRESS_CLASS, "", name)));
    }

    public static Listener listener(Ref owner, String name, Scheme scheme) {
        return new Listener(
                owner,
                List.of(Node.of(owner), Node.of(owner, name)),
                scheme.name(),
                new Port(scheme, scheme.usualPort()),
                "",
                FieldRef.of(owner),
                () -> OwnGuards.NONE);
    }

    public Model model() {
        return model;
    }

    public Ref ref() {
        return ref;
    }

    public IngressController controller() {
        return controller;
    }

    public List<Listener> listeners() {
        return listeners;
    }

    public Optional<IngressReader.ClassPart> part() {
        return model.part(ref) instanceof IngressReader.ClassPart found ? Optional.of(found) : Optional.empty();
    }

    public Profile profile() {
        return PolicyReader.catalogue(model).profiled(controller.profile()).profile();
    }

    public List<AnnotationEntry> annotations() {
        return PolicyReader.catalogue(model).annotations(controller.profile());
    }

    /** Its Ingresses, of those that have a key. */
    public Stream<IngressPart> ingresses(Key key) {
        return model.find(key, IngressPart.class)
                .filter(ingress -> ingress.claim().resolve(model) == this);
    }

    public List<String> caveats() {
        return model.has(ref)
                ? List.of()
                : List.of(ref + " is not among the objects, and is taken to have the profile " + controller.profile());
    }

    Gateway asGateway() {
        return new Gateway(ref, profile(), listeners, List.of(), "", Map.of());
    }

    /** Tells of an object's rules, of their backends, and of its edges from the listeners. */
    public void link(RuleHolder holder, Links links) {
        Node node = Node.of(holder.ref());
        links.node(node);
        for (Route route : model.routes(holder)) {
            if (model.has(ref) && route.isServed() && route.object().equals(holder.ref())) {
                links.edge(Node.of(ref), route.listener().node());
                links.edge(route.listener().node(), node);
            }
        }
        holder.rules().forEach(rule -> links.edge(node, rule.node()));
    }
}
