package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one context of a kubeconfig means: which server is asked, and by whom. */
public final class ResolvedContext {
    private static final Set<String> CONTEXT_FIELDS = Set.of("cluster", "user", "namespace", "extensions");
    private static final int CONTEXTS_NAMED = 20;

    private final String context;
    private final String namespace;
    private final Destination destination;
    private final Login login;
    private final Impersonation impersonation;

    private ResolvedContext(List<KubeconfigFile> files, KubeconfigEntry context, Permissions permissions) {
        this.context = context.name();
        this.namespace = context.read(() -> {
            KubeconfigEntry.requireKnown(context.body(), CONTEXT_FIELDS);
            return context.get("namespace").text();
        });
        KubeconfigEntry cluster = context.read(() -> referent(files, KubeconfigFile::clusters, context.get("cluster"))
                .orElseThrow(() -> context.get("cluster").malformed("is missing, so it names no server; add it")));
        Optional<KubeconfigEntry> named =
                context.read(() -> referent(files, KubeconfigFile::users, context.get("user")));
        Destination server = cluster.read(() -> Destination.of(cluster, permissions));
        Json clusterInfo = cluster.read(() -> ExecPlugin.clusterInfo(cluster, server));
        this.destination = server;
        this.login = named.map(user -> user.read(() -> login(user, server, clusterInfo, permissions)))
                .orElse(Credentials.NONE);
        this.impersonation =
                named.map(user -> user.read(() -> Impersonation.of(user))).orElse(Impersonation.NONE);
    }

    /**
     * Runs nothing, contacts no one, and reads a file only if the permissions allow it. Nothing falls back to another
     * server or user, and a field that cannot be honoured is refused.
     *
     * @param files merged as {@code KUBECONFIG}'s are: the first to have an entry of some name gives all of it
     * @param context null for the current one
     * @throws CannotRunException that names the file and the field, and quotes no credential
     */
    public static ResolvedContext resolve(
            List<KubeconfigFile> files, @Nullable String context, Permissions permissions) {
        String name = context == null || context.isEmpty() ? currentContext(files) : context;
        KubeconfigEntry chosen = first(files, KubeconfigFile::contexts, name).orElseThrow(() -> noContext(files, name));
        return new ResolvedContext(files, chosen, permissions);
    }

    static String currentContext(List<KubeconfigFile> files) {
        return files.stream()
                .map(KubeconfigFile::currentContext)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static Optional<KubeconfigEntry> first(
            List<KubeconfigFile> files, Function<KubeconfigFile, Map<String, KubeconfigEntry>> entries, String name) {
        return files.stream()
                .map(file -> entries.apply(file).get(name))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static Optional<KubeconfigEntry> referent(
            List<KubeconfigFile> files, Function<KubeconfigFile, Map<String, KubeconfigEntry>> entries, Json field) {
        Optional<KubeconfigEntry> entry = first(files, entries, field.text());
        if (entry.isEmpty() && !field.text().isEmpty()) {
            throw field.malformed(Text.quote(field.text()) + " is not among the " + field.path() + "s; add it");
        }
        return entry;
    }

    // kubectl drops the credentials for plain HTTP, and goes on as nobody.
    private static Login login(
            KubeconfigEntry user, Destination destination, Json clusterInfo, Permissions permissions) {
        Login login = Login.of(user, clusterInfo, permissions);
        if (!destination.confidential() && !login.equals(Credentials.NONE)) {
            throw new MalformedException(
                    "",
                    "has credentials, which would cross the network in the clear to " + destination.server()
                            + "; use an https:// server, or a context without a user");
        }
        return login;
    }

    private static CannotRunException noContext(List<KubeconfigFile> files, String name) {
        List<String> known = files.stream()
                .flatMap(file -> file.contexts().keySet().stream())
                .distinct()
                .toList();
        return new CannotRunException(Text.line("The kubeconfig "
                + files.stream().map(KubeconfigFile::name).collect(Collectors.joining(" or ")) + " has no "
                + (name.isEmpty() ? "current context" : "context " + Text.quote(name))
                + (known.isEmpty()
                        ? "; give another with --kubeconfig."
                        : "; choose one of " + known.subList(0, Math.min(known.size(), CONTEXTS_NAMED))
                                + (known.size() > CONTEXTS_NAMED ? " or the others" : "") + " with --context.")));
    }

    /** The server's URL, without a user or a password. */
    public String server() {
        return destination.server().toString();
    }

    /** The text without the token or password that the kubeconfig holds, for what a server has said. */
    String hide(String text) {
        String secret = login instanceof Credentials held ? held.authorization().replaceFirst("^\\S+ ", "") : "";
        return Redaction.text(secret.isEmpty() ? text : text.replace(secret, Redaction.HIDDEN));
    }

    /** Whether the two differ in nothing but credentials and authorities. */
    boolean sameServerAndRole(ResolvedContext other) {
        return destination.sameServer(other.destination) && impersonation.equals(other.impersonation);
    }

    String context() {
        return context;
    }

    /** Empty if the context has none. */
    String namespace() {
        return namespace;
    }

    Destination destination() {
        return destination;
    }

    Login login() {
        return login;
    }

    Impersonation impersonation() {
        return impersonation;
    }
}
