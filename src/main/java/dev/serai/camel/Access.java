package dev.serai.camel;

import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The objects that an endpoint declares: what is cached for it, and all that it may touch.
 *
 * @param scope its kind is named {@code *} where the route gives only a group
 */
public record Access(String cluster, Scope scope) {
    public static final String HOME = "home";
    public static final String USER = "user";

    /** The member that the message is about. */
    public static final String MEMBER = "member";

    /** Where the members themselves are, as objects. */
    public static final String FLEET = "fleet";

    private static final String ANY_KIND = "*";
    private static final Pattern ENTRY = Pattern.compile("(\\S+)(?:\\s+in\\s+(\\S+))?(?:\\s+with\\s+(.+))?");

    /** Whether the kind is known only at run time. */
    public boolean wholeGroup() {
        return scope.kind().name().equals(ANY_KIND);
    }

    static List<Access> declaredBy(Options options) {
        String cluster = options.constant(Option.CLUSTER);
        if (!List.of(HOME, USER, MEMBER, FLEET).contains(cluster)) {
            throw options.bad(
                    Option.CLUSTER,
                    "must be home or user, or with a fleet member or fleet, not " + Text.quote(cluster));
        }
        if (cluster.equals(MEMBER) && options.operation() == Operation.WATCH) {
            throw options.bad(Option.CLUSTER, "cannot be member; start from cluster:members, and look the objects up");
        }
        List<Scope> scopes = switch (options.operation()) {
            case WATCH -> options.flag(Option.BATCH) ? batch(options) : List.of(watched(options));
            // A name from a setting that is left empty means no object, so nothing is cached for it.
            case GET ->
                options.has(Option.NAME)
                                && !options.varies(Option.NAME)
                                && options.constant(Option.NAME).isEmpty()
                        ? List.of()
                        : List.of(scope(options));
            case LIST, APPLY, DELETE -> List.of(scope(options));
            default -> List.of();
        };
        return scopes.stream().map(scope -> new Access(cluster, scope)).toList();
    }

    private static Scope watched(Options options) {
        List.of(Option.KIND, Option.NAMESPACE, Option.NAME, Option.SELECTOR).forEach(options::constant);
        return scope(options);
    }

    private static Scope scope(Options options) {
        String selector = options.flag(Option.OWNED) ? Ownership.LABEL : options.ifConstant(Option.SELECTOR);
        return new Scope(
                kind(options),
                options.ifConstant(Option.NAMESPACE),
                options.ifConstant(Option.NAME),
                Selector.parse(selector));
    }

    private static Kind kind(Options options) {
        String group = options.constant(Option.GROUP);
        if (!group.isEmpty() && options.ifConstant(Option.KIND).isEmpty()) {
            return new Kind(ANY_KIND, Kind.parse("Any." + group).group());
        }
        if (options.varies(Option.KIND)) {
            throw options.bad(Option.KIND, "is an expression, so the option group must declare its API group");
        }
        options.require(Option.KIND);
        Kind kind = Kind.parse(options.constant(Option.KIND));
        if (!Character.isUpperCase(kind.name().charAt(0))) {
            throw options.bad(Option.KIND, "must be written as in a manifest, such as ConfigMap or Deployment.apps");
        }
        return kind.group().isEmpty() ? new Kind(kind.name(), group) : kind;
    }

    private static List<Scope> batch(Options options) {
        if (!options.has(Option.KINDS)) {
            return List.of(watched(options));
        }
        options.refuse("does not go with kinds", Option.KIND, Option.NAMESPACE, Option.NAME, Option.SELECTOR);
        List<Scope> scopes = new ArrayList<>();
        // A comma inside a selector is followed by a label, and one between entries by a kind.
        for (String entry : options.constant(Option.KINDS).split("\\s*,\\s*(?=[A-Z]|$)")) {
            Matcher parts = ENTRY.matcher(entry);
            if (!parts.matches()) {
                throw options.bad(
                        Option.KINDS,
                        "has " + Text.quote(entry)
                                + "; write Kind.group [in NAMESPACE] [with SELECTOR], and commas between");
            }
            Kind kind = Kind.parse(parts.group(1));
            if (scopes.stream().anyMatch(scope -> scope.kind().equals(kind))) {
                throw options.bad(Option.KINDS, "has " + kind + " twice");
            }
            scopes.add(new Scope(
                    kind,
                    parts.group(2) == null ? "" : parts.group(2),
                    "",
                    parts.group(3) == null ? Selector.ALL : Selector.parse(parts.group(3))));
        }
        if (!options.constant(Option.CRD_LABEL).isEmpty()) {
            scopes.add(Scope.all(Kind.CRD));
        }
        return scopes.stream().distinct().toList();
    }
}
