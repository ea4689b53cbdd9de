package dev.serai.webhook;

import dev.serai.camel.Admissions;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The configurations that send the API server to some admission routes. Serai fills in their {@code caBundle}. */
public final class WebhookConfigurations {
    public static final Kind MUTATING = Kind.parse("MutatingWebhookConfiguration.admissionregistration.k8s.io");
    public static final Kind VALIDATING = Kind.parse("ValidatingWebhookConfiguration.admissionregistration.k8s.io");

    private WebhookConfigurations() {}

    /**
     * One webhook for each path, of those hooks that belong into that kind of configuration.
     *
     * @param kinds a kind that it does not describe gets no rule
     * @param reach gives for a path the fields that say how to call it, and for which namespaces
     */
    public static Json of(
            Ref configuration,
            String operatorNamespace,
            List<Admissions.Hook> hooks,
            Function<Kind, Optional<KindInfo>> kinds,
            Function<String, Map<String, Object>> reach) {
        Map<String, List<Object>> rules = new TreeMap<>();
        for (Admissions.Hook hook : hooks) {
            if (hook.validating() == configuration.kind().equals(VALIDATING)) {
                kinds.apply(hook.kind())
                        .ifPresent(kind -> rules.computeIfAbsent(hook.path(), path -> new ArrayList<>())
                                .add(rule(hook, kind)));
            }
        }
        List<Object> webhooks = new ArrayList<>();
        rules.forEach((path, all) -> {
            Map<String, Object> webhook = new LinkedHashMap<>();
            webhook.put("name", name(path));
            webhook.putAll(new TreeMap<>(reach.apply(path)));
            webhook.put("rules", all);
            webhook.put("failurePolicy", "Fail");
            webhook.put("sideEffects", "NoneOnDryRun");
            webhook.put("admissionReviewVersions", List.of("v1"));
            webhooks.add(webhook);
        });
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("apiVersion", configuration.kind().group() + "/v1");
        object.put("kind", configuration.kind().name());
        object.put(
                "metadata",
                new TreeMap<>(Map.of(
                        "name",
                        configuration.name(),
                        "labels",
                        Map.of(CertificateKeeper.INJECT_LABEL, operatorNamespace))));
        object.put("webhooks", webhooks);
        return Json.of(object);
    }

    /** A path may end a part with a dash or a dot, which a domain name may not. */
    private static String name(String path) {
        String name = path.substring(1).replace('/', '.');
        return (path.matches("(/[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?){1,3}")
                        ? name
                        : "route-" + JsonText.digest(path).substring(0, 8))
                + ".serai.dev";
    }

    private static Map<String, Object> rule(Admissions.Hook hook, KindInfo kind) {
        return new TreeMap<>(Map.of(
                "apiGroups",
                List.of(kind.kind().group()),
                "apiVersions",
                List.of("*"),
                "resources",
                List.of(kind.plural()),
                "operations",
                hook.operations()));
    }
}
