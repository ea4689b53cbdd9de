package dev.serai.checks.invariants;

import dev.serai.model.Invariant;
import dev.serai.model.State;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Delivery;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A rule that breaks an invariant. It holds nothing of its model.
 *
 * @param finding its witness is null only if the search was cut short
 * @param certain false if Serai only cannot prove the opposite
 */
public record Breach(Ref invariant, Finding finding, boolean certain) {
    static Breach of(Invariant invariant, Delivery delivery, Fault fault, boolean ambiguous) {
        boolean certain = fault.state() != State.UNKNOWN;
        String statement = "%s %s on %s: it %s%s; %s, or except the request in the Invariant"
                .formatted(
                        certain ? "breaks" : "may break",
                        invariant.ref(),
                        delivery.way(),
                        fault.what(),
                        delivery.rivals().isEmpty()
                                ? ""
                                : ", unless the gateway takes "
                                        + delivery.rivals().get(0).rule(),
                        fault.remedy());
        List<FieldRef> sources = Stream.concat(fault.sources().stream(), Stream.of(invariant.ref()))
                .map(FieldRef::of)
                .toList();
        return new Breach(
                invariant.ref(),
                Finding.error(delivery.rule().source(), Reason.InvariantBroken, statement)
                        .causedBy(invariant.ref() + " requires " + fault.requirement(), sources)
                        .shownBy(delivery.request().asWitness(delivery.gateway(), ambiguous)),
                certain);
    }

    static Breach unsettled(Invariant invariant, Candidate candidate) {
        return new Breach(
                invariant.ref(),
                Finding.error(
                                candidate.rule().source(),
                                Reason.InvariantBroken,
                                "the requests of %s are too intricate to prove %s for them all; simplify its matches and those beside it"
                                        .formatted(candidate.way(), invariant.ref()))
                        .causedBy("too intricate", List.of(FieldRef.of(invariant.ref()))),
                false);
    }

    /** One for each rule, the certain ones first. */
    static List<Breach> byRule(Stream<Breach> breaches) {
        Set<FieldRef> rules = new HashSet<>();
        return breaches.sorted(Comparator.comparing((Breach each) -> !each.certain)
                        .thenComparing(each -> each.finding.object()))
                .filter(each -> rules.add(each.finding.subject()))
                .toList();
    }

    /** As an item of an Invariant's {@code status.witnesses}. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("request", Objects.toString(finding.witness(), ""));
        json.put("object", finding.object().toString());
        json.put("message", finding.statement());
        return json;
    }
}
