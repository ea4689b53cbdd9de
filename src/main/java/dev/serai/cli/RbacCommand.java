package dev.serai.cli;

import static dev.serai.rbac.Verb.CREATE;
import static dev.serai.rbac.Verb.GET;
import static dev.serai.rbac.Verb.LIST;
import static dev.serai.rbac.Verb.PATCH;
import static dev.serai.rbac.Verb.WATCH;

import dev.serai.camel.Access;
import dev.serai.cluster.Scope;
import dev.serai.election.Election;
import dev.serai.manifests.ManifestPaths;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.rbac.Derivation;
import dev.serai.rbac.Needs;
import dev.serai.rbac.Roles;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import dev.serai.webhook.CertificateKeeper;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "rbac", description = "Prints the roles that the routes need, bound to the account serai.")
final class RbacCommand implements Callable<Integer> {
    private static final String HEAD = """
            # From `serai routes rbac`, which reads the routes' cluster: endpoints.
            # It cannot tell what a camel-kubernetes producer needs: add those rules yourself.
            """;
    private static final String USER_HEAD = """
            ---
            # The user cluster: the one of --user-kubeconfig, or else the same one.
            """;

    /** As the user types them. */
    private enum Part {
        base,
        home,
        user,
        member
    }

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "Route files to lay over the packed ones.")
    private @Nullable String folder;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "PART",
            description = "base: Serai's own roles. home, user: the jobs' roles in that cluster. "
                    + "member: those of a member's account. Default: all but member.")
    private List<Part> only = new ArrayList<>();

    @Option(names = "--crds", paramLabel = "PATH", description = "The CRDs of kinds that Serai does not know.")
    private List<String> crds = new ArrayList<>();

    @Mixin
    private SettingOptions options;

    @Override
    public Integer call() throws InterruptedException {
        Settings settings = options.resolve(folder == null ? Map.of() : Map.of(Setting.ROUTES, folder));
        Logs.configure(settings, "error");
        Function<Kind, Optional<KindInfo>> kinds = kinds();
        String namespace = settings.operatorNamespace();
        List<Needs> jobs = new ArrayList<>();
        Declarations.read(settings).jobs().forEach((job, routes) -> {
            Needs needs = new Needs(job, kinds);
            routes.forEach(route -> Derivation.add(needs, route, webhookConfigurations(settings)));
            jobs.add(needs);
        });
        PrintWriter out = spec.commandLine().getOut();
        out.print(HEAD);
        jobs.stream().flatMap(job -> job.warnings().stream()).distinct().forEach(warning -> {
            out.println("# Warning: " + Text.line(warning) + ".");
            spec.commandLine().getErr().println("serai: " + Text.line(warning) + ".");
        });
        out.print(roles(Part.base, List.of(base(settings)), namespace));
        out.print(roles(Part.home, jobs, namespace));
        out.print(roles(Part.user, jobs, namespace).replaceFirst("^---\n", USER_HEAD));
        out.print(roles(Part.member, jobs, namespace));
        out.flush();
        return 0;
    }

    private String roles(Part part, List<Needs> needs, String namespace) {
        String cluster = part == Part.base ? Access.HOME : part.name();
        return needs.stream()
                .filter(each -> only.isEmpty() ? part != Part.member : only.contains(part))
                .map(each -> new Roles(each, cluster, namespace).yaml())
                .collect(Collectors.joining());
    }

    /** Discovery, the check of the namespace, the election and the certificates. */
    private static Needs base(Settings settings) {
        String namespace = settings.operatorNamespace();
        Needs base = new Needs("", KnownKinds::describe);
        base.allow(home(Scope.all(Kind.CRD)), GET, LIST, WATCH);
        base.allow(home(new Ref(Kind.NAMESPACE, "", namespace)), GET);
        base.allow(home(Election.lease(namespace)), GET, CREATE, PATCH);
        if (settings.path(Setting.WEBHOOK_CERT_DIR).isEmpty()) {
            base.allow(home(CertificateKeeper.secret(namespace)), GET, LIST, WATCH, CREATE, PATCH);
        }
        webhookConfigurations(settings).forEach(scope -> base.allow(home(scope), LIST, WATCH));
        return base;
    }

    private static List<Scope> webhookConfigurations(Settings settings) {
        return settings.path(Setting.WEBHOOK_CERT_DIR).isEmpty()
                ? CertificateKeeper.configurations(settings.operatorNamespace())
                : List.of();
    }

    private Function<Kind, Optional<KindInfo>> kinds() {
        Map<Kind, KindInfo> given = new HashMap<>();
        if (!crds.isEmpty()) {
            new ManifestPaths(crds, System.in, "default")
                    .read(KnownKinds::describe).all().stream()
                            .filter(manifest -> manifest.ref().kind().equals(Kind.CRD))
                            .flatMap(crd -> KindInfo.of(crd.json()).stream())
                            .forEach(info -> given.put(info.kind(), info));
        }
        return kind -> Optional.ofNullable(given.get(kind)).or(() -> KnownKinds.describe(kind));
    }

    private static Access home(Ref object) {
        return home(new Scope(object.kind(), object.namespace(), object.name(), Selector.ALL));
    }

    private static Access home(Scope scope) {
        return new Access(Access.HOME, scope);
    }
}
