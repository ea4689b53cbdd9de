package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;

/** What a kubeconfig's user means: the way to credentials. Equal logins lead to credentials that are equally good. */
sealed interface Login permits Credentials, ExecPlugin, OidcProvider {
    Set<String> FIELDS = Set.of(
            "token",
            "tokenFile",
            "username",
            "password",
            "client-certificate",
            "client-certificate-data",
            "client-key",
            "client-key-data",
            "exec",
            "auth-provider",
            "as",
            "as-uid",
            "as-groups",
            "as-user-extra",
            "extensions");

    /**
     * May run a program or call an issuer, and so take long.
     *
     * @throws CannotRunException if there are none to be had
     */
    Credentials obtain();

    /** Runs nothing. As for kubectl, credentials in the kubeconfig come before an exec plugin's. */
    static Login of(KubeconfigEntry user, Json clusterInfo, Permissions permissions) {
        KubeconfigEntry.requireKnown(user.body(), FIELDS);
        Json exec = user.get("exec");
        Json provider = user.get("auth-provider");
        if (exec.exists() && provider.exists()) {
            throw provider.malformed("is given as well as exec; remove one");
        }
        Optional<Login> plugin =
                exec.exists() ? Optional.of(ExecPlugin.of(user, clusterInfo, permissions)) : Optional.empty();
        Credentials own =
                new Credentials(authorization(user, permissions), certificate(user, permissions), Instant.MAX);
        if (provider.exists()) {
            OidcProvider oidc = OidcProvider.of(user, own.certificate(), permissions);
            return own.authorization().isEmpty() ? oidc : own;
        }
        return own.equals(Credentials.NONE) ? plugin.orElse(own) : own;
    }

    private static String authorization(KubeconfigEntry user, Permissions permissions) {
        if (user.has("username") || user.has("password")) {
            if (user.has("token") || user.has("tokenFile")) {
                throw user.get(user.has("token") ? "token" : "tokenFile")
                        .malformed("is given as well as username and password; remove one");
            }
            String login =
                    user.get("username").text() + ":" + user.get("password").text();
            return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8));
        }
        if (user.has("tokenFile")) {
            return Credentials.bearer("tokenFile", user.fileText(user.get("tokenFile"), permissions));
        }
        return user.has("token") ? Credentials.bearer("token", user.get("token").text()) : "";
    }

    private static Optional<Credentials.Certificate> certificate(KubeconfigEntry user, Permissions permissions) {
        Optional<KubeconfigEntry.Content> chain = user.content(user.body(), "client-certificate", permissions);
        Optional<KubeconfigEntry.Content> key = user.content(user.body(), "client-key", permissions);
        if (chain.isPresent() != key.isPresent()) {
            throw user.get(chain.or(() -> key).orElseThrow().field())
                    .malformed(
                            "is given without a " + (key.isEmpty() ? "client-key" : "client-certificate") + "; add it");
        }
        return chain.map(pem -> Credentials.Certificate.of(pem, key.orElseThrow()));
    }
}
