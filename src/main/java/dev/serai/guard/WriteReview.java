package dev.serai.guard;

import dev.serai.checks.Impact;
import dev.serai.checks.invariants.InvariantChange;
import dev.serai.model.Invariant;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Remains;
import dev.serai.readers.Readers;
import dev.serai.readers.core.Tenancy;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Witness;
import dev.serai.traffic.Comparison;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one write would do to requests.
 *
 * @param refusals the new breaches of Invariants that deny
 * @param others the rest of the change's findings. They are left out beside the refusal of a write that may reach every
 *     route, since that answer must be quick.
 */
record WriteReview(Ref object, List<Finding> refusals, List<Finding> others) {
    private static final int MOST_REFUSALS = 10;
    private static final int MOST_WARNINGS = 5;

    static WriteReview of(Model model, AdmissionRequest write, boolean whole) {
        Kind kind = write.ref().kind();
        Resource old = write.oldObject().exists() ? Resource.of(kind, write.oldObject()) : null;
        Resource now = write.operation().equals("DELETE") ? null : Resource.of(kind, write.object());
        Ref ref = now != null ? now.ref() : old != null ? old.ref() : write.ref();
        if (!matters(model, write)) {
            return new WriteReview(ref, List.of(), List.of());
        }
        // The server knows best what the object is now.
        Model before = (old == null
                        ? model.has(ref)
                        : model.object(ref).filter(old::sameAs).isEmpty())
                ? with(model, ref, old)
                : model;
        Model after = with(before, ref, now);
        Comparison comparison = new Comparison(before, after);
        // An Invariant may be written while it does not hold; its status then says so.
        boolean refusable = !kind.equals(Invariant.KIND) && !isInClosingNamespace(before, ref);
        List<Finding> first = !refusable || !comparison.isWide() ? List.of() : firstRefusals(comparison, after, whole);
        if (!first.isEmpty()) {
            return new WriteReview(ref, first, List.of());
        }
        Map<Boolean, List<Finding>> findings = Stream.concat(
                        after.part(ref) instanceof Part.Malformed broken
                                ? Remains.faultOf(broken).stream()
                                : Stream.empty(),
                        Impact.of(comparison, after, whole).findings().stream())
                .collect(Collectors.partitioningBy(finding -> refusable && isDenied(after, finding)));
        return new WriteReview(ref, findings.getOrDefault(true, List.of()), findings.getOrDefault(false, List.of()));
    }

    /** A Namespace is empty when it comes, and its objects are deleted one by one before it goes. */
    private static boolean matters(Model model, AdmissionRequest write) {
        Kind kind = write.ref().kind();
        return kind.equals(Kind.NAMESPACE)
                ? write.operation().equals("UPDATE")
                        && !Metadata.of(write.object())
                                .labels()
                                .equals(Metadata.of(write.oldObject()).labels())
                : Readers.KINDS.contains(kind)
                        || model.reader(PolicyReader.class).reads(kind);
    }

    private static Model with(Model model, Ref ref, @Nullable Resource object) {
        return object == null ? model.with(List.of(), List.of(ref)) : model.with(List.of(object), List.of());
    }

    private static boolean isInClosingNamespace(Model model, Ref object) {
        return model.object(object.kind().equals(Kind.NAMESPACE) ? object : Tenancy.namespaceOf(object))
                .filter(namespace -> Metadata.of(namespace.json()).terminating())
                .isPresent();
    }

    private static List<Finding> firstRefusals(Comparison comparison, Model after, boolean whole) {
        InvariantChange change = new InvariantChange(comparison, after, whole);
        List<Finding> found = new ArrayList<>();
        for (Invariant invariant : after.all(Invariant.KIND, Invariant.class)
                .filter(Invariant::denies)
                .toList()) {
            change.breaches(invariant)
                    .limit(MOST_REFUSALS - found.size())
                    .forEach(breach -> found.add(breach.finding()));
        }
        return found;
    }

    private static boolean isDenied(Model model, Finding finding) {
        return finding.is(Reason.InvariantBroken)
                && finding.sources().stream()
                        .anyMatch(source -> model.part(source.object()) instanceof Invariant broken && broken.denies());
    }

    /** The objects on which the refusal rests most. */
    Set<Ref> involved() {
        Set<Ref> involved = new TreeSet<>(List.of(object));
        refusals.stream().limit(MOST_REFUSALS).forEach(finding -> {
            involved.add(finding.object());
            Optional.ofNullable(finding.witness()).map(Witness::gateway).ifPresent(involved::add);
        });
        return involved;
    }

    Map<String, @Nullable Object> toJson() {
        List<Finding> warned = others.stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR
                        || finding.object().kind().equals(Invariant.KIND))
                .toList();
        List<String> warnings = new ArrayList<>();
        warned.stream().limit(MOST_WARNINGS).forEach(finding -> warnings.add(finding.reason() + ": " + told(finding)));
        if (warned.size() > MOST_WARNINGS) {
            warnings.add("And " + (warned.size() - MOST_WARNINGS) + " more, which `serai check --live` lists.");
        }
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put(
                "refusal",
                refusals.isEmpty()
                        ? null
                        : told(refusals.get(0))
                                + (refusals.size() > 1
                                        ? " Other rules break too; `serai check --live` lists them."
                                        : ""));
        json.put("warnings", warnings);
        json.put(
                "findings",
                Stream.concat(refusals.stream(), others.stream())
                        .map(Finding::toJson)
                        .toList());
        return json;
    }

    // Without the command that shows the witness, which would ask the cluster as it is.
    private static String told(Finding finding) {
        return finding.object() + ": "
                + (finding.witness() == null ? finding.message() : finding.witness() + " " + finding.statement()) + ".";
    }
}
