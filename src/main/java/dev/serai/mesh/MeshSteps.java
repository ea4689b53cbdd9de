package dev.serai.mesh;

import dev.serai.camel.Headers;
import dev.serai.camel.Staged;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import org.apache.camel.Body;
import org.apache.camel.Exchange;
import org.apache.camel.Header;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** The steps of {@code mesh-webhook.camel.yaml}. The body is the mesh, with the defaults that it has got so far. */
public final class MeshSteps {
    private final String namespaceFilter;
    private final MeshDefaults defaults;

    /** @param namespaceFilter the one namespace whose meshes get defaults; empty for all */
    public MeshSteps(String namespaceFilter, String v1Version, String v2Version, String profile) {
        this.namespaceFilter = namespaceFilter;
        this.defaults = new MeshDefaults(v1Version, v2Version, profile);
    }

    public boolean isWatched(@Header(Headers.NAMESPACE) @Nullable String namespace) {
        return namespaceFilter.isEmpty() || namespaceFilter.equals(namespace);
    }

    public void validate(Exchange exchange) {
        submission(exchange).validate();
    }

    public boolean isStaying(@Body @Nullable Object mesh) {
        return !Metadata.of(Json.of(mesh)).terminating();
    }

    public void defaultVersion(Exchange exchange) {
        defaults.version(submission(exchange)).ifPresent(patch -> Staged.patch(exchange, patch));
    }

    public void defaultRoutes(Exchange exchange) {
        defaults.routes(submission(exchange)).ifPresent(patch -> Staged.patch(exchange, patch));
    }

    public void defaultProfiles(Exchange exchange) {
        defaults.profiles(submission(exchange)).ifPresent(patch -> Staged.patch(exchange, patch));
    }

    private static Submission submission(Exchange exchange) {
        Message message = exchange.getMessage();
        return new Submission(
                Submission.Api.parse(message.getHeader(Headers.VERSION, "", String.class)),
                "CREATE".equals(message.getHeader(Headers.OPERATION)),
                Json.of(message.getBody()),
                Json.of(exchange.getVariable("oldObject")));
    }
}
