package dev.serai.rbac;

import static dev.serai.rbac.Verb.CREATE;
import static dev.serai.rbac.Verb.GET;
import static dev.serai.rbac.Verb.LIST;
import static dev.serai.rbac.Verb.PATCH;
import static dev.serai.rbac.Verb.WATCH;

import dev.serai.camel.Access;
import dev.serai.cluster.Scope;
import dev.serai.election.Election;
import dev.serai.operator.Declarations;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import dev.serai.webhook.CertificateKeeper;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** All the roles of one Serai: its own, and those of each job. */
public final class InstallRoles {
    private static final String USER_HEAD = """
            ---
            # The user cluster: the one of --user-kubeconfig, or else the same one.
            """;

    private final String namespace;
    private final Needs base;
    private final Map<String, Needs> jobs = new LinkedHashMap<>();

    /** As the user types them. */
    public enum Part {
        base,
        home,
        user,
        member
    }

    /**
     * @param beside whether the cluster may hold another Serai, so that the names must tell them apart
     */
    public InstallRoles(
            Settings settings, Declarations declared, Function<Kind, Optional<KindInfo>> kinds, boolean beside) {
        this.namespace = settings.operatorNamespace();
        String install = beside ? "serai." + namespace : "serai";
        boolean ownCertificates = settings.path(Setting.WEBHOOK_CERT_DIR).isEmpty();
        List<Scope> configurations = ownCertificates ? CertificateKeeper.configurations(namespace) : List.of();

        // Discovery, the check of the namespace, the election and the certificates.
        this.base = new Needs(install, "", KnownKinds::describe);
        base.allow(home(Scope.all(Kind.CRD)), GET, LIST, WATCH);
        base.allow(home(new Ref(Kind.NAMESPACE, "", namespace)), GET);
        base.allow(home(Election.lease(namespace)), GET, CREATE, PATCH);
        if (ownCertificates) {
            base.allow(home(CertificateKeeper.secret(namespace)), GET, LIST, WATCH, CREATE, PATCH);
        }
        configurations.forEach(scope -> base.allow(home(scope), LIST, WATCH));

        declared.jobs().forEach((job, routes) -> {
            Needs needs = new Needs(install, job, kinds);
            routes.forEach(route -> Derivation.add(needs, route, configurations));
            jobs.put(job, needs);
        });
    }

    /** Where the roles rest on a guess, or grant more than they may seem to. */
    public List<String> warnings() {
        return jobs.values().stream()
                .flatMap(job -> job.warnings().stream())
                .distinct()
                .toList();
    }

    /** The name of the webhook configurations whose {@code caBundle} that job's roles let Serai fill in. */
    public String webhookName(String job) {
        return Objects.requireNonNull(jobs.get(job)).name();
    }

    public String yaml(Collection<Part> parts) {
        return parts.stream()
                .distinct()
                .sorted()
                .map(part -> switch (part) {
                    case base -> new Roles(base, Access.HOME, namespace).yaml();
                    case user -> ofJobs(Access.USER).replaceFirst("^---\n", USER_HEAD);
                    case home, member -> ofJobs(part.name());
                })
                .collect(Collectors.joining());
    }

    private String ofJobs(String cluster) {
        return jobs.values().stream()
                .map(each -> new Roles(each, cluster, namespace).yaml())
                .collect(Collectors.joining());
    }

    private static Access home(Ref object) {
        return home(new Scope(object.kind(), object.namespace(), object.name(), Selector.ALL));
    }

    private static Access home(Scope scope) {
        return new Access(Access.HOME, scope);
    }
}
