package dev.serai.readers.policies;

import dev.serai.gatewayapi.ParentRef;
import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Reader;
import dev.serai.model.Remains;
import dev.serai.policy.Attaching;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Entry;
import dev.serai.policy.Policy;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads whatever the catalogue describes, and each other kind that is known to be a policy. */
public record PolicyReader(Rulebook rulebook, Set<Kind> kinds) implements Reader {
    private static final Set<String> VERDICTS = Set.of("Accepted", "Enforced");

    public static Catalogue catalogue(Model model) {
        return model.memo(
                Catalogue.class, () -> model.reader(PolicyReader.class).rulebook.catalogue());
    }

    @Override
    public boolean reads(Kind kind) {
        return kinds.contains(kind);
    }

    @Override
    public Part read(Resource source, Json object) {
        List<Policy.Rejection> rejections = !object.get("status").exists()
                ? List.of()
                : ReportedCondition.of(object, source.ref()).stream()
                        .filter(report -> !report.stale()
                                && VERDICTS.contains(report.type())
                                && report.says(report.type(), false))
                        .map(report -> new Policy.Rejection(
                                report.about().map(ParentRef::parent).orElse(null), report.reason(), report.headline()))
                        .toList();
        return PolicyPart.of(
                source,
                object,
                Policy.of(rulebook.catalogue().entry(source.ref().kind()), object, rejections));
    }

    // Its targets cannot be read, so it may stand anywhere in its namespace. An unknown kind's shape was only guessed.
    @Override
    public Part remains(Resource source, Finding fault) {
        Ref ref = source.ref();
        Entry entry = rulebook.catalogue().entry(ref.kind());
        boolean everywhere = ref.namespace().isEmpty()
                || entry.attaches(Attaching.Method.WORKLOAD)
                        && ref.namespace().equals(rulebook.catalogue().rootNamespace());
        return new Remains(
                source,
                PolicyPart.node(ref, entry),
                entry.isSurelyPolicy() ? fault : null,
                entry.attaching().aims()
                        ? List.of(Placements.malformedIn(everywhere ? "" : ref.namespace()))
                        : List.of());
    }

    /** The kinds of which objects that could not be read may stand on any path. Without CRDs, so may any kind. */
    List<Entry> unread(Model model) {
        return model.unreadable().stream()
                .filter(kind -> kinds.contains(kind) || kind.equals(Kind.CRD))
                .sorted()
                .map(rulebook.catalogue()::entry)
                .filter(entry -> entry.attaching().aims()
                        || entry.attaching().global() != null
                        || entry.attaches(Attaching.Method.HOST))
                .toList();
    }

    /** The forbidden kinds that only their schema marks as policies. They make protections unknown. */
    public static Set<Kind> suspected(Model model) {
        PolicyReader reader = model.reader(PolicyReader.class);
        return model.unreadable().stream()
                .filter(kind ->
                        reader.reads(kind) && reader.rulebook.catalogue().find(kind) == null)
                .collect(Collectors.toSet());
    }
}
