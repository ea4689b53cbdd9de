package dev.serai.readers.policies;

import dev.serai.gatewayapi.References;
import dev.serai.model.Backend;
import dev.serai.model.Denial;
import dev.serai.model.Doubt;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.policy.Entry;
import dev.serai.policy.FieldPath;
import dev.serai.policy.Policy;
import dev.serai.policy.Provision;
import dev.serai.policy.Remark;
import dev.serai.policy.Resolution;
import dev.serai.readers.core.Backends;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Joins policies to the objects that they name: extensions that hold their settings, and services that they ask. */
record Referents(Model model) {

    /** With each extension's settings in place, and without what fails open for want of its service. */
    Resolution joined(Resolution resolution, Consumer<Remark> remarks) {
        Entry entry = resolution.entry();
        if (entry.reliance().follows().isEmpty() && entry.reliance().consults().isEmpty()) {
            return resolution;
        }
        return resolution.withWinners(resolution.winners().stream()
                .filter(winner -> isServed(entry, winner, remarks))
                .map(winner -> extended(entry, winner, remarks))
                .toList());
    }

    private Provision extended(Entry entry, Provision winner, Consumer<Remark> remarks) {
        Provision extended = winner;
        Json settings = Provision.assemble(List.of(winner));
        for (Map.Entry<FieldPath, Kind> follow : entry.reliance().follows().entrySet()) {
            for (FieldPath.Hit hit : follow.getKey().in(settings)) {
                Ref named = References.ref(
                        hit.value(), follow.getValue(), winner.from().namespace());
                if (model.part(named) instanceof PolicyPart extension) {
                    extended = extended.extended(hit.steps(), extension.policy().settings());
                } else if (isDeleted(named)) {
                    remarks.accept(new Remark(entry, null, Denial.broken(named, named + " was not found"), ""));
                } else if (!model.lacks(named)) {
                    remarks.accept(
                            Remark.of(entry, new Doubt(named, named + " cannot be read", entry.concerns(), true)));
                } else {
                    remarks.accept(new Remark(
                            entry,
                            null,
                            null,
                            winner.from() + " leaves it to " + named
                                    + ", which was not read, whether a request without credentials passes"));
                }
            }
        }
        return extended;
    }

    private boolean isServed(Entry entry, Provision winner, Consumer<Remark> remarks) {
        Json settings = Provision.assemble(List.of(winner));
        for (Backend service : entry.reliance().consulted(winner.from(), settings)) {
            Ref ref = service.object();
            Backends.Fault fault = Backends.fault(model, winner.from(), service, true);
            if (fault.why().isEmpty()) {
                continue;
            }
            String why = "%s cannot ask %s, as %s".formatted(winner.from(), service, fault.why());
            boolean certain = model.has(ref) || isDeleted(ref);
            if (entry.reliance().failsOpen(settings) && (certain || !fault.excused() && isExpected(ref))) {
                remarks.accept(new Remark(entry, null, null, why + ", and so admits everyone"));
                return false;
            }
            if (certain || isExpected(ref)) {
                remarks.accept(new Remark(
                        entry, null, certain ? Denial.broken(winner.from(), why) : null, certain ? "" : why));
            }
        }
        return true;
    }

    /** Tells of the services that a policy cannot ask. */
    void link(Policy policy, List<Backend> consulted, Links links) {
        consulted.stream()
                .filter(service -> model.has(service.object()) || isExpected(service.object()))
                .forEach(service -> Backends.link(
                        model,
                        policy.ref(),
                        null,
                        new Backend(
                                service.object(),
                                service.port(),
                                1,
                                List.of(),
                                null,
                                policy.field(List.of(service.field())).path()),
                        true,
                        links));
    }

    private boolean isDeleted(Ref object) {
        return model.lacks(object)
                && model.base().filter(base -> base.has(object)).isPresent();
    }

    /** A login service mostly has a namespace of its own, kept in other files. Then none of its Services is seen. */
    private boolean isExpected(Ref service) {
        return model.memo(
                        Referents.class,
                        () -> model.all(Kind.SERVICE).stream()
                                .map(part -> part.ref().namespace())
                                .collect(Collectors.toSet()))
                .contains(service.namespace());
    }
}
