package dev.serai.policy;

import dev.serai.gatewayapi.References;
import dev.serai.policy.istio.AuthorizationPolicy;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import dev.serai.resource.Seniority;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of one policy, filter or inline setting, read by its kind's entry. It is equal only to itself. */
public final class Policy {
    private static final Kind ISSUER = Kind.parse("Issuer.cert-manager.io");
    private static final String CLUSTER_ISSUER = "ClusterIssuer";

    private final Ref ref;
    private final Entry entry;
    private final Seniority seniority;
    private final boolean terminating;
    private final boolean generated;
    private final Spread spread;
    private final boolean reordered;
    private final Targets targets;
    private final Block block;
    private final List<Rejection> rejections;
    private final List<Ref> includes;
    private final List<Json> narrowings;
    private final @Nullable Ref issuer;
    private final @Nullable AuthorizationPolicy access;
    private final boolean reserved;

    /**
     * A condition in which the policy's own controller says, of this generation, that it does not apply it.
     *
     * @param ancestor null if it is for the whole policy
     */
    public record Rejection(@Nullable Ref ancestor, String reason, String headline) {}

    /** Whether its labels put it on every path. */
    public enum Spread {
        LOCAL,
        GLOBAL,
        PERHAPS_GLOBAL
    }

    /** @throws MalformedException for a field of the wrong type or value */
    public static Policy of(Entry entry, Json object, List<Rejection> rejections) {
        return new Policy(entry, object, entry.root().get(object), rejections, false);
    }

    /** @param settings a part of the object */
    public static Policy inline(Entry entry, Json object, Json settings) {
        return new Policy(entry, object, settings, List.of(), false);
    }

    /** The same, for only some consumers. @param object the one that this was read from */
    public Policy reserved(Json object) {
        return new Policy(entry, object, entry.root().get(object), rejections, true);
    }

    private Policy(Entry entry, Json object, Json spec, List<Rejection> rejections, boolean reserved) {
        Metadata metadata = Metadata.of(object);
        this.reserved = reserved;
        this.ref = Ref.of(object);
        this.entry = entry;
        this.seniority = Seniority.of(object);
        this.terminating = !entry.isInline() && metadata.terminating();
        this.generated = matches(entry.enforcing().generated(), metadata);
        this.spread = spread(entry.attaching(), metadata);
        this.reordered = entry.merging().reorderedBy().stream()
                .anyMatch(key -> !metadata.annotation(key).isEmpty());
        this.targets = Targets.of(entry, spec, ref.namespace());
        this.block = Block.of(entry, ref, spec);
        this.rejections = rejections;
        FieldPath chain = entry.attaching().includes();
        this.includes = chain == null
                ? List.of()
                : chain.get(spec).items().stream()
                        .map(reference -> References.ref(reference, entry.kind(), ref.namespace()))
                        .toList();
        FieldPath narrows = entry.attaching().narrows();
        this.narrowings = narrows == null ? List.of() : narrows.get(spec).items();
        narrowings.forEach(match -> match.get("cookies").items().forEach(Json::textFields));
        FieldPath issuerRef = entry.enforcing().issuer();
        this.issuer = issuerRef == null ? null : issuer(issuerRef.get(spec), ref.namespace());
        this.access =
                entry.merging().levels() == Merging.Levels.ALLOW_DENY ? AuthorizationPolicy.of(object, spec) : null;
    }

    private static Spread spread(Attaching attaching, Metadata metadata) {
        if (!matches(attaching.global(), metadata)) {
            return Spread.LOCAL;
        }
        return attaching.globalClass().isEmpty()
                        || metadata.annotation("kubernetes.io/ingress.class").equals(attaching.globalClass())
                ? Spread.GLOBAL
                : Spread.PERHAPS_GLOBAL;
    }

    private static boolean matches(@Nullable Selector selector, Metadata metadata) {
        return selector != null && selector.matches(metadata.labels());
    }

    private static Ref issuer(Json reference, String home) {
        String name = reference.get("kind").text();
        String group = reference.get("group").text();
        Kind kind = new Kind(name.isEmpty() ? ISSUER.name() : name, group.isEmpty() ? ISSUER.group() : group);
        return new Ref(
                kind,
                name.equals(CLUSTER_ISSUER) ? "" : home,
                reference.get("name").text());
    }

    public Ref ref() {
        return ref;
    }

    public Entry entry() {
        return entry;
    }

    public Seniority seniority() {
        return seniority;
    }

    public Targets targets() {
        return targets;
    }

    public @Nullable Ref issuer() {
        return issuer;
    }

    public Spread spread() {
        return spread;
    }

    /** The others of its kind that it names, to apply with it. */
    public List<Ref> includes() {
        return includes;
    }

    /** The matches by which it narrows a rule that names it. */
    public List<Json> narrowings() {
        return narrowings;
    }

    /** Where a place below its root is written. */
    public FieldRef field(List<String> place) {
        return new FieldRef(
                ref,
                Stream.concat(entry.root().steps().stream(), place.stream().takeWhile(step -> !step.matches("\\d+")))
                        .collect(Collectors.joining(".")));
    }

    /** Whether this policy keeps a younger one off a target that both have. */
    public boolean excludes(Policy younger) {
        if (!entry.kind().equals(younger.entry.kind()) || !competes() || !younger.competes()) {
            return false;
        }
        return switch (entry.merging().sameTarget()) {
            case COMBINE -> false;
            case OLDEST -> true;
            case COMBINE_UNLESS_CLASH ->
                entry.merging().clashOn().stream().anyMatch(path -> sets(path) && younger.sets(path));
        };
    }

    private boolean competes() {
        return !isWithdrawn() && targets.unread().isEmpty();
    }

    // A field that is false counts as set.
    private boolean sets(FieldPath path) {
        try {
            return path.get(settings()).exists();
        } catch (MalformedException e) {
            return false;
        }
    }

    /** Whether it is being deleted, and its controller has let go of it. Most go on until the object is gone. */
    boolean isWithdrawn() {
        return terminating && entry.enforcing().skips().contains(Skip.TERMINATING);
    }

    /** Whether it takes the place of a less specific policy of its kind, whole. */
    boolean replacesWhole() {
        return block.mode() == Block.Mode.PLAIN
                && List.of(Merging.Levels.REPLACE, Merging.Levels.REPLACE_OR_PATCH, Merging.Levels.DEFAULTS_OVERRIDES)
                        .contains(entry.merging().levels());
    }

    boolean isReserved() {
        return reserved;
    }

    boolean isGenerated() {
        return generated;
    }

    boolean isReordered() {
        return reordered;
    }

    Block block() {
        return block;
    }

    public Json settings() {
        return Provision.assemble(block.provisions());
    }

    List<Rejection> rejections() {
        return rejections;
    }

    @Nullable
    AuthorizationPolicy access() {
        return access;
    }

    @Override
    public String toString() {
        return ref.toString();
    }
}
