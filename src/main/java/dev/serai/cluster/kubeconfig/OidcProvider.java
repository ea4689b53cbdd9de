package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;

/**
 * The one {@code auth-provider} that kubectl still has. An expired ID token is exchanged at the issuer. That may spend
 * the refresh token, so both new ones go back into the kubeconfig, where kubectl looks for them too.
 */
record OidcProvider(
        Path kubeconfig,
        String idToken,
        String refreshToken,
        OidcIssuer issuer,
        Optional<Credentials.Certificate> certificate)
        implements Login {
    private static final int EARLY_SECONDS = 10;

    /** What can stand in YAML or JSON, quoted or not, without an escape. */
    private static final String PLAIN = "\\w[\\w.~+/=-]*";

    static OidcProvider of(
            KubeconfigEntry user, Optional<Credentials.Certificate> certificate, Permissions permissions) {
        Json provider = user.get("auth-provider");
        if (!permissions.files()) {
            throw provider.malformed("is not allowed here; give a token or a client certificate");
        }
        KubeconfigEntry.requireKnown(provider, Set.of("name", "config"));
        if (!provider.get("name").text().equals("oidc")) {
            throw provider.malformed("is " + Text.quote(provider.get("name").text())
                    + ", which kubectl no longer has either; use that provider's exec plugin");
        }
        Json config = provider.get("config");
        if (config.get("client-id").text().isEmpty()) {
            throw config.get("client-id").malformed("is missing");
        }
        Json address = config.get("idp-issuer-url");
        Url url = Url.parse(address.text())
                .filter(parsed -> parsed.scheme().startsWith("http"))
                .orElseThrow(() -> address.malformed("is not a URL; write it as https://HOST"));
        return new OidcProvider(
                user.file().path(),
                config.get("id-token").text(),
                config.get("refresh-token").text(),
                new OidcIssuer(
                        url,
                        ProxyServer.choose(url, Json.ABSENT, permissions.environment()),
                        Authorities.of(user.content(config, "idp-certificate-authority", permissions), permissions),
                        config.get("client-id").text(),
                        config.get("client-secret").text()),
                certificate);
    }

    @Override
    public Credentials obtain() {
        try {
            String token = expiry(idToken).isAfter(Instant.now()) ? idToken : refresh();
            return new Credentials(Credentials.bearer("id-token", token), certificate, expiry(token));
        } catch (IOException | MalformedException e) {
            throw new CannotRunException(Text.line("Cannot renew the id-token of the auth-provider in " + kubeconfig
                    + " at " + issuer + " (" + e.getMessage() + "); sign in again, or use an exec plugin."));
        }
    }

    private String refresh() throws IOException {
        if (refreshToken.isEmpty()) {
            throw new IOException("there is no refresh-token");
        }
        if (!Files.isRegularFile(kubeconfig)
                || !Files.isWritable(kubeconfig.toRealPath().getParent())
                || !Files.readString(kubeconfig).contains(refreshToken)) {
            throw new IOException("the new tokens could not be saved there");
        }
        Json tokens = issuer.exchange(refreshToken);
        String nextId = tokens.get("id_token").text();
        String nextRefresh = tokens.get("refresh_token").text(refreshToken);
        if (!nextId.matches(PLAIN) || !nextRefresh.equals(refreshToken) && !nextRefresh.matches(PLAIN)) {
            throw new IOException("the issuer gave no tokens that Serai can save");
        }
        // The text is edited and not written anew, so all else in the file stays as it is.
        Path file = kubeconfig.toRealPath();
        String text = Files.readString(file).replace(refreshToken, nextRefresh);
        Path next = Files.createTempFile(file.getParent(), ".serai", "");
        try {
            Files.writeString(next, idToken.isEmpty() ? text : text.replace(idToken, nextId));
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(next);
        }
        return nextId;
    }

    private static Instant expiry(String token) {
        if (token.isEmpty()) {
            return Instant.MIN;
        }
        try {
            Json claims =
                    JsonText.parse(Base64.getUrlDecoder().decode(token.replaceFirst("^[^.]*\\.([^.]*)\\..*", "$1")));
            return Instant.EPOCH.plusSeconds(Math.min(claims.get("exp").integer(0), 1L << 40) - EARLY_SECONDS);
        } catch (IllegalArgumentException | MalformedException e) {
            throw new MalformedException("id-token", "is not a JWT");
        }
    }

    /** Leaves the tokens out. */
    @Override
    public String toString() {
        return "auth-provider at " + issuer;
    }
}
