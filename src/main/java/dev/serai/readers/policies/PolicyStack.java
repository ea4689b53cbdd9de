package dev.serai.readers.policies;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Backend;
import dev.serai.model.Denial;
import dev.serai.model.Doubt;
import dev.serai.model.Exempting;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Protection;
import dev.serai.policy.Attaching;
import dev.serai.policy.Entry;
import dev.serai.policy.Level;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.policy.Remark;
import dev.serai.readers.core.CoreReader;
import dev.serai.readers.core.LoginProxies;
import dev.serai.readers.core.ServicePart;
import dev.serai.readers.core.Tenancy;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What stands on a stretch of a way, the least specific first. A reader gathers it step by step, and {@link
 * PolicyGuards} judges it.
 */
public final class PolicyStack {
    private final Model model;
    final List<Placed> placed = new ArrayList<>(1);
    final List<Remark> remarks = new ArrayList<>(0);

    @Nullable
    HostPolicies byHost;

    @Nullable
    Exempting proxy;

    public PolicyStack(Model model) {
        this.model = model;
    }

    public PolicyStack copy() {
        PolicyStack copy = new PolicyStack(model);
        copy.placed.addAll(placed);
        copy.remarks.addAll(remarks);
        copy.byHost = byHost;
        copy.proxy = proxy;
        return copy;
    }

    public List<Placed> placed() {
        return placed;
    }

    public PolicyStack remark(Remark remark) {
        remarks.add(remark);
        return this;
    }

    /** A policy that is a part of the node's own object. */
    public PolicyStack inline(Node node, Policy policy) {
        placed.add(Placed.on(node, policy, null));
        return this;
    }

    /** What stands on every path through a controller's gateways. */
    public PolicyStack everywhere(String controller) {
        model.find(PolicyPart.GLOBAL, PolicyPart.class)
                .sorted(Comparator.comparing(part -> part.policy().seniority()))
                .forEach(global -> {
                    if (global.policy().spread() == Policy.Spread.PERHAPS_GLOBAL) {
                        remark(Remark.doubt(
                                global.entry(),
                                global.ref(),
                                global.ref() + " is global, but perhaps for another ingress class"));
                    } else if (global.entry().enforcing().by(controller)) {
                        placed.add(new Placed(global.policy(), Level.CLASS, global.ref(), null));
                    }
                });
        return malformed("");
    }

    /** What stands on the namespace of an object. */
    public PolicyStack namespaceOf(Ref object) {
        return malformed(object.namespace()).aimedAt(Node.of(Tenancy.namespaceOf(object)));
    }

    private PolicyStack malformed(String namespace) {
        for (Part policy : model.find(Placements.malformedIn(namespace))) {
            Entry entry = PolicyReader.catalogue(model).entry(policy.ref().kind());
            remark(Remark.of(
                    entry,
                    new Doubt(
                            policy.ref(),
                            policy.ref() + " is malformed, and may apply here",
                            entry.concerns(),
                            entry.understood())));
        }
        return this;
    }

    /** The policies that name or select a node. */
    public PolicyStack aimedAt(Node node) {
        Placements placements = Placements.of(model);
        placed.addAll(placements.on(node));
        if (node.section() == null && model.part(node.object()) instanceof SelectableGateway gateway) {
            for (PolicyPart part : placements.ofPods(gateway)) {
                if (!new Aim(model, part.policy()).isCertainOf(gateway)) {
                    String why = "%s may select the pods of %s, which are deployed by hand"
                            .formatted(part.ref(), gateway.ref());
                    remark(Remark.of(
                            null, new Doubt(part.ref(), why, part.entry().concerns(), true)));
                }
            }
        }
        return this;
    }

    /** What stands on a backend and its port. */
    public PolicyStack backend(Backend backend) {
        Ref ref = backend.object();
        Node node = Node.of(ref);
        if (GatewayApi.ROUTES.contains(ref.kind())) {
            return remark(Remark.of(
                    null,
                    new Doubt(
                            ref,
                            "the rule delegates to " + ref + ", whose policies may replace these",
                            Protection.ALL,
                            true)));
        }
        aimedAt(node);
        byHost = HostPolicies.of(model, backend).orElse(null);
        if (backend.isService()) {
            loginProxy(backend);
        }
        if (model.part(ref) instanceof ServicePart service) {
            service.annotated().forEach(name -> called(node, annotated(name), FieldRef.of(ref), new Links() {}));
            service.ports().stream()
                    .filter(port -> port.number() == backend.port())
                    .forEach(port -> aimedAt(Node.of(ref, port.name())));
        } else if (backend.isService()) {
            model.find(PolicyPart.aimingAt(ref), PolicyPart.class)
                    .filter(part -> part.policy().targets().named().stream()
                            .anyMatch(target -> target.node().object().equals(ref)
                                    && target.node().section() != null))
                    .forEach(part -> remark(Remark.doubt(
                            part.entry(),
                            part.ref(),
                            part.ref() + " names a port of " + ref + ", whose ports are not known")));
        } else if (model.part(ref) instanceof PolicyPart part) {
            if (part.entry().attaches(Attaching.Method.BACKEND_REF)) {
                inline(node, part.policy());
            }
            aimedAt(Node.of(ref, String.valueOf(backend.port())));
        } else {
            aimedAt(Node.of(ref, String.valueOf(backend.port())));
            remark(Remark.of(
                    null,
                    new Doubt(
                            ref,
                            ref + " is a backend that was not read, and may have TLS settings of its own",
                            Set.of(Protection.BACKEND_TLS),
                            false)));
        }
        return this;
    }

    private void loginProxy(Backend backend) {
        LoginProxies proxies = new LoginProxies(model);
        proxy = proxies.guard(backend.object(), backend.port()).orElse(null);
        proxies.doubt(backend.object()).ifPresent(doubt -> remark(Remark.of(null, doubt)));
        if (!Collections.disjoint(model.unreadable(), CoreReader.PODS)) {
            remark(new Remark(
                    null, null, null, "Deployments or StatefulSets were not read, so a login proxy may go unseen"));
        }
    }

    /** What a name in an annotation means: the namespace's object, or else a cluster-scoped one. */
    public Ref annotated(Ref name) {
        Kind fallback =
                PolicyReader.catalogue(model).entry(name.kind()).attaching().fallback();
        Ref other = fallback == null ? name : new Ref(fallback, "", name.name());
        return model.lacks(name) && !model.lacks(other) ? other : name;
    }

    /** A filter that a rule names, which may be of any kind. */
    public PolicyStack filter(Node rule, Ref filter, FieldRef field, Links links) {
        Entry entry = PolicyReader.catalogue(model).find(filter.kind());
        return entry != null && entry.attaches(Attaching.Method.FILTER)
                ? called(rule, filter, field, links)
                : remark(Remark.doubt(
                        null,
                        filter,
                        filter + " is not understood: " + filter.kind() + " is not in the catalogue as a filter"));
    }

    /** A policy that the node's object names, and those that it includes. A chain may be long, or lead back to itself. */
    public PolicyStack called(Node node, Ref first, FieldRef field, Links links) {
        Set<Ref> seen = new HashSet<>();
        Deque<Ref> open = new ArrayDeque<>(List.of(first));
        while (!open.isEmpty()) {
            Ref filter = open.pop();
            Entry entry = PolicyReader.catalogue(model).entry(filter.kind());
            if (!seen.add(filter)) {
                continue;
            }
            if (!filter.namespace().equals(first.namespace())) {
                mayEndRule(entry, filter, filter + " is in another namespace, which its controller refuses by default");
            } else if (model.part(filter) instanceof PolicyPart found) {
                inline(node, forConsumers(found));
                found.drawOn(node, links);
                open.addAll(found.policy().includes());
            } else if (model.lacks(filter)) {
                Tenancy.missing(model, field, filter, Reason.FilterNotFound, "its name", links);
                missing(entry, filter);
            } else {
                remark(Remark.doubt(entry, filter, filter + " cannot be read"));
            }
        }
        return this;
    }

    /** A policy that a consumer names too holds for that consumer alone. */
    private Policy forConsumers(PolicyPart part) {
        Ref ref = part.ref();
        return model.find(PolicyPart.reserving(ref.name())).stream()
                        .map(Part::ref)
                        .anyMatch(consumer ->
                                consumer.kind().group().equals(ref.kind().group())
                                        && (ref.namespace().isEmpty()
                                                || consumer.namespace().equals(ref.namespace())))
                ? model.memo(
                        new Key("reserved", ref),
                        () -> part.policy().reserved(part.source().json()))
                : part.policy();
    }

    private void missing(Entry entry, Ref filter) {
        String absent = filter + " was not found";
        switch (entry.enforcing().onInvalid()) {
            case OPEN -> remark(new Remark(entry, null, null, absent + ", and the gateway goes on without it"));
            case CLOSED ->
                remark(new Remark(
                        entry, new Doubt(filter, absent, entry.concerns(), false), Denial.broken(filter, absent), ""));
            case UNKNOWN -> mayEndRule(entry, filter, absent);
        }
    }

    private void mayEndRule(Entry entry, Ref filter, String fault) {
        String why = fault + ", so the rule may not be served, and a broader one may take its requests";
        remark(Remark.of(entry, new Doubt(filter, why, Protection.OF_REQUESTS, true)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PolicyStack stack
                && placed.equals(stack.placed)
                && remarks.equals(stack.remarks)
                && Objects.equals(byHost, stack.byHost)
                && Objects.equals(proxy, stack.proxy);
    }

    @Override
    public int hashCode() {
        int hash = (byHost == null ? 0 : byHost.backend().object().hashCode()) + Objects.hashCode(proxy);
        for (Placed each : placed) {
            hash = 31 * hash + each.policy().hashCode();
        }
        for (Remark remark : remarks) {
            hash = 31 * hash
                    + Objects.hashCode(remark.doubt())
                    + remark.caveat().hashCode();
        }
        return hash;
    }
}
