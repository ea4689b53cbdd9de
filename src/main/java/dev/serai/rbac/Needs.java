package dev.serai.rbac;

import dev.serai.camel.Access;
import dev.serai.cluster.Scope;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Selector;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** What one job, or Serai itself, must be allowed. */
final class Needs {
    private static final int LONGEST_JOB = 40;

    private final String install;
    private final String job;
    private final Function<Kind, Optional<KindInfo>> kinds;
    private final Set<Permission> permissions = new HashSet<>();
    private final SortedSet<String> openClusters = new TreeSet<>();
    private final SortedSet<String> warnings = new TreeSet<>();

    /**
     * @param install the name of Serai's own roles
     * @param job empty for Serai itself
     */
    Needs(String install, String job, Function<Kind, Optional<KindInfo>> kinds) {
        this.job = fitForLabel(job);
        this.install = install;
        this.kinds = kinds;
    }

    void allow(Access access, Verb... verbs) {
        allow(access, "", verbs);
    }

    /** Where the output rests on a guess, or grants more than it may seem to. */
    List<String> warnings() {
        return List.copyOf(warnings);
    }

    void allowStatus(Access access) {
        allow(access, describe(access).hasStatus() ? "/status" : "", Verb.PATCH);
    }

    // The API keeps the Events of cluster-scoped objects in "default".
    void allowEventsAbout(Access access) {
        String namespace = describe(access).namespaced() ? access.scope().namespace() : "default";
        Access events = new Access(access.cluster(), new Scope(Kind.EVENT, namespace, "", Selector.ALL));
        allow(events, Verb.GET, Verb.CREATE, Verb.UPDATE);
    }

    /** The job also reads kinds that only that cluster's CRDs can name. */
    void leaveOpen(String cluster) {
        openClusters.add(cluster);
    }

    boolean isOpen(String cluster) {
        return openClusters.contains(cluster);
    }

    String job() {
        return job;
    }

    /** Of its roles, and of its webhook configuration. */
    String name() {
        return job.isEmpty() ? install : install + (install.contains(".") ? "." : "-") + job;
    }

    /** Without those that a wider one covers. */
    List<Permission> in(String cluster) {
        return permissions.stream()
                .filter(each -> each.cluster().equals(cluster))
                .filter(each -> permissions.stream().noneMatch(wider -> !wider.equals(each) && wider.covers(each)))
                .toList();
    }

    private void allow(Access access, String subresource, Verb... verbs) {
        Scope scope = access.scope();
        KindInfo info = describe(access);
        if (scope.kind().equals(Kind.SECRET) && scope.namespace().isEmpty()) {
            warnings.add(name() + " reaches the Secrets of every namespace; give the step a constant namespace");
        }
        for (Verb verb : verbs) {
            permissions.add(new Permission(
                    access.cluster(),
                    info.namespaced() ? scope.namespace() : "",
                    scope.kind().group(),
                    access.wholeGroup() ? Permission.EVERY_RESOURCE : info.plural() + subresource,
                    // The name of a new object is in the body, which the authorizer does not see.
                    verb == Verb.CREATE ? "" : scope.name(),
                    verb));
        }
    }

    private KindInfo describe(Access access) {
        Kind kind = access.scope().kind();
        return kinds.apply(kind).orElseGet(() -> {
            KindInfo guess = new KindInfo(kind, "", usualPlural(kind), true, true, List.of(), "");
            if (!access.wholeGroup()) {
                warnings.add(kind + " is not known, and is taken to be namespaced, with the plural " + guess.plural()
                        + "; give its CRD with --crds");
            }
            return guess;
        });
    }

    private static String usualPlural(Kind kind) {
        String word = kind.name().toLowerCase(Locale.ROOT);
        if (word.matches(".*[^aeiou]y")) {
            return word.replaceFirst("y$", "ies");
        }
        return word + (word.matches(".*(s|x|z|ch|sh)") ? "es" : "s");
    }

    // A job is named as its file is, which may be anything.
    private static String fitForLabel(String job) {
        String plain = job.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        plain = plain.substring(0, Math.min(plain.length(), LONGEST_JOB)).replaceAll("^-|-$", "");
        return plain.equals(job) ? job : (plain + "-" + JsonText.digest(job).substring(0, 6)).replaceFirst("^-", "");
    }
}
