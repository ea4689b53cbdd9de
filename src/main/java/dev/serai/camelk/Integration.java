package dev.serai.camelk;

import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.camel.routes.RouteText;
import dev.serai.operator.Declarations;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.rbac.InstallRoles;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import dev.serai.webhook.WebhookConfigurations;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * All that runs some routes under Camel K: the Integration of {@code k8s/camel-k} with the routes inline, an account, its
 * roles, and the webhooks. The roles and webhooks are named after the namespace, so they leave another Serai's alone.
 *
 * @param warnings where the roles rest on a guess
 */
public record Integration(String yaml, List<String> warnings) {
    private static final String HEAD = """
            # From `serai routes integration`. Edit the routes here: `serai routes validate` and `serai routes rbac` read this file.
            """;

    /** @throws CannotRunException if a route is faulty, or the settings cannot be carried into a pod */
    public static Integration of(Settings given, String image, Function<Kind, Optional<KindInfo>> kinds)
            throws InterruptedException {
        Map<String, String> properties = properties(given);
        List<RouteFile> own = given.routeFolder().read().files().stream()
                .filter(file -> !file.packed())
                .toList();
        List<String> inline =
                own.stream().filter(RouteFile::isJob).map(RouteFile::job).toList();
        List<String> packed = given.list(Setting.JOBS).stream()
                .filter(job -> !inline.contains(job))
                .toList();
        Map<String, String> running = new HashMap<>(given.given());
        running.put(
                Setting.JOBS.key(),
                Stream.of(inline, packed, List.of(RouteFolder.NO_JOB))
                        .flatMap(List::stream)
                        .collect(Collectors.joining(",")));
        Settings settings = new Settings(running);
        Declarations declared = Declarations.read(settings);
        if (inline.isEmpty()) {
            throw new CannotRunException("There is no route file in " + given.text(Setting.ROUTES)
                    + "; name a folder that holds *.yaml files itself.");
        }
        settings.unreadBy(own.stream().map(RouteFile::text).toList()).stream()
                .filter(key -> settings.path(Setting.LIBS).isEmpty())
                .findFirst()
                .ifPresent(key -> {
                    throw new CannotRunException("Nothing reads the setting " + key + "; correct it, or leave it out.");
                });
        properties.put(Setting.JOBS.key(), packed.isEmpty() ? RouteFolder.NO_JOB : String.join(",", packed));

        String namespace = settings.operatorNamespace();
        InstallRoles roles = new InstallRoles(settings, declared, kinds, true);
        List<Json> webhooks = webhooks(declared, roles, kinds, namespace);
        List<Json> before = new ArrayList<>(shipped("base/account.yaml", namespace));
        before.removeIf(object -> Kind.of(object).equals(Kind.NAMESPACE));
        before.add(configMap(own, namespace));
        if (!webhooks.isEmpty()) {
            before.addAll(shipped("base/service.yaml", namespace));
        }
        // The webhooks come last, since from then on the API server waits for the pods.
        return new Integration(
                HEAD
                        + dump(List.of(integration(own, image, properties, namespace)))
                        + dump(before)
                        + roles.yaml(EnumSet.complementOf(EnumSet.of(InstallRoles.Part.member)))
                        + dump(webhooks),
                roles.warnings());
    }

    private static Map<String, String> properties(Settings settings) {
        if (!settings.given().containsKey(Setting.OPERATOR_NAMESPACE.key())) {
            throw new CannotRunException(
                    "Say where the Integration goes with --operator-namespace; a namespace holds one Serai.");
        }
        Map<String, String> properties = new TreeMap<>(settings.given());
        // The image has the jars, and the pod knows its namespace.
        Stream.of(Setting.ROUTES, Setting.LIBS, Setting.OPERATOR_NAMESPACE)
                .map(Setting::key)
                .forEach(properties::remove);
        return properties;
    }

    private static Json integration(
            List<RouteFile> own, String image, Map<String, String> properties, String namespace) {
        List<Map<String, String>> sources = own.stream()
                .filter(RouteFile::isJob)
                .map(file -> {
                    Map<String, String> source = new LinkedHashMap<>();
                    source.put("name", file.job() + ".camel.yaml");
                    source.put("content", block(RouteText.forCamelK(file)));
                    return source;
                })
                .toList();
        Map<String, Object> traits = new TreeMap<>(Map.of(
                "container", Map.of("image", image),
                "camel",
                        Map.of(
                                "properties",
                                properties.entrySet().stream()
                                        .map(each -> each.getKey() + "=" + each.getValue())
                                        .toList()),
                // Camel K would make a CronJob of routes that all start from a timer.
                "cron", Map.of("enabled", false)));
        Json shipped = shipped("camel-k/integration.yaml", namespace).get(0);
        return Json.of(
                MergePatch.apply(shipped, Json.of(Map.of("spec", Map.of("traits", traits, "sources", sources)))));
    }

    /** For catalogues and Kamelets, which Camel K cannot take as sources. */
    private static Json configMap(List<RouteFile> own, String namespace) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("apiVersion", "v1");
        object.put("kind", "ConfigMap");
        object.put(
                "metadata",
                new TreeMap<>(Map.of(
                        "namespace",
                        namespace,
                        "name",
                        "serai-routes",
                        "labels",
                        Map.of("camel.apache.org/integration", "serai"))));
        object.put(
                "data",
                new TreeMap<>(own.stream()
                        .filter(file -> !file.isJob())
                        .collect(Collectors.toMap(file -> file.job() + ".yaml", file -> block(file.text())))));
        return Json.of(object);
    }

    private static List<Json> webhooks(
            Declarations declared, InstallRoles roles, Function<Kind, Optional<KindInfo>> kinds, String namespace) {
        Map<String, Object> others = new TreeMap<>(Map.of(
                "key",
                "kubernetes.io/metadata.name",
                "operator",
                "NotIn",
                "values",
                List.of("kube-system", namespace)));
        List<Json> configurations = new ArrayList<>();
        declared.hooks().forEach((job, hooks) -> {
            hooks.stream()
                    .filter(hook -> kinds.apply(hook.kind()).isEmpty())
                    .findFirst()
                    .ifPresent(hook -> {
                        throw new CannotRunException("The webhook at " + hook.path() + " needs the plural of "
                                + hook.kind() + "; give its CRD with --crds.");
                    });
            for (Kind sort : List.of(WebhookConfigurations.MUTATING, WebhookConfigurations.VALIDATING)) {
                configurations.add(WebhookConfigurations.of(
                        new Ref(sort, "", roles.webhookName(job)),
                        namespace,
                        hooks,
                        kinds,
                        path -> Map.of(
                                "clientConfig",
                                        Map.of(
                                                "service",
                                                new TreeMap<>(
                                                        Map.of("namespace", namespace, "name", "serai", "path", path))),
                                "namespaceSelector", Map.of("matchExpressions", List.of(others)))));
            }
        });
        configurations.removeIf(each -> each.get("webhooks").items().isEmpty());
        return configurations;
    }

    private static List<Json> shipped(String file, String namespace) {
        Json moved = Json.of(Map.of("metadata", Map.of("namespace", namespace)));
        List<Json> objects = new ArrayList<>();
        try (InputStream in = Objects.requireNonNull(Integration.class.getResourceAsStream("/k8s/" + file))) {
            new Yaml().loadAll(in).forEach(object -> objects.add(Json.of(MergePatch.apply(Json.of(object), moved))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return objects;
    }

    /** Without what would have it printed as one quoted line, or names an editor's schema by a relative path. */
    private static String block(String text) {
        return text.replace("\uFEFF", "")
                        .replace("\r\n", "\n")
                        .replaceAll("(?m)^# yaml-language-server:.*\n|(?<! ) +$", "")
                        .replaceFirst("^\n+", "")
                        .stripTrailing()
                + "\n";
    }

    // SnakeYAML writes YAML 1.1, as kubectl reads it: a namespace named "no" must be quoted.
    private static String dump(List<Json> objects) {
        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        style.setSplitLines(false);
        style.setExplicitStart(true);
        return new Yaml(style).dumpAll(objects.stream().map(Json::copy).iterator());
    }
}
