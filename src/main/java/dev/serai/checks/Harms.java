package dev.serai.checks;

import dev.serai.model.Hostnames;
import dev.serai.model.Model;
import dev.serai.model.RuleHolder;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.Router;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects the findings about a change, and keeps the first that an object has for one reason and cause. */
final class Harms {
    private record Key(Ref object, Reason reason, String cause) {}

    private final Model after;
    private final Map<Key, Finding> findings = new HashMap<>();
    private final Set<Key> reasons = new HashSet<>();

    Harms(Model after) {
        this.after = after;
    }

    /** On the rule that takes the witness. */
    void add(
            Delivery witness,
            Reason reason,
            String cause,
            Supplier<List<FieldRef>> sources,
            Supplier<String> statement) {
        add(witness.rule().source(), witness, reason, cause, sources, statement);
    }

    /** @param statement goes on from the witness; it and the sources are asked for only if the finding is new */
    void add(
            FieldRef subject,
            @Nullable Delivery witness,
            Reason reason,
            String cause,
            Supplier<List<FieldRef>> sources,
            Supplier<String> statement) {
        reasons.add(new Key(subject.object(), reason, ""));
        findings.computeIfAbsent(new Key(subject.object(), reason, cause), key -> {
            Finding finding = Finding.of(
                            subject,
                            reason == Reason.NewlyExposed ? Finding.Severity.WARNING : Finding.Severity.ERROR,
                            reason,
                            statement.get())
                    .causedBy(cause, sources.get());
            return witness == null
                    ? finding
                    : finding.shownBy(witness.request().asWitness(witness.gateway(), isAmbiguous(witness)));
        });
    }

    private boolean isAmbiguous(Delivery witness) {
        List<Ref> answering = Router.allOf(after).stream()
                .filter(router -> !router.gateway().isPresumed()
                        && router.deliver(witness.request()).isPresent())
                .map(router -> router.gateway().ref())
                .toList();
        return answering.size() > 1 && answering.contains(witness.gateway());
    }

    boolean has(Ref object, Reason reason) {
        return reasons.contains(new Key(object, reason, ""));
    }

    List<Finding> all() {
        return findings.values().stream().sorted().toList();
    }

    static String named(Collection<Ref> objects) {
        return objects.stream().map(Ref::toString).collect(Collectors.joining(" and "));
    }

    @SafeVarargs
    static List<FieldRef> places(Collection<Ref>... objects) {
        List<FieldRef> places = new ArrayList<>();
        for (Collection<Ref> some : objects) {
            some.forEach(object -> places.add(FieldRef.of(object)));
        }
        return places.stream().distinct().toList();
    }

    /** Whether the route that won a request still asks for it in a model, be it the winner there or not. */
    static boolean isStillClaimed(Model model, Delivery old) {
        Candidate won = Objects.requireNonNull(old.winner());
        return model.part(won.rule().route()) instanceof RuleHolder route
                && route.asksFor(old.listener())
                && (route.hostnames().isEmpty()
                        || route.hostnames().stream()
                                .anyMatch(hostname ->
                                        Hostnames.covers(hostname, old.request().host())))
                && route.rules().stream()
                        .flatMap(rule -> rule.matches().stream())
                        .anyMatch(match -> match.covers(won.written()) || match.matches(old.request()));
    }
}
