package dev.serai.cli;

import dev.serai.camel.routes.RouteFolder;
import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.apiserver.Kubeconfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The settings of one run. A flag comes first, then {@code -p}, the environment, system properties, properties files and
 * the default. Routes see all of them as {@code {{placeholders}}}.
 */
final class Settings {
    private static final Path POD_NAMESPACE = Path.of("/var/run/secrets/kubernetes.io/serviceaccount/namespace");
    private static final List<String> CAMEL_ROUTES =
            List.of("camel.main.routes-include-pattern", "camel.main.routesIncludePattern");

    private final Map<String, String> values = new TreeMap<>();
    private final Set<String> given;

    /** The flags that the commands which run routes share. Any flag of the command that names a setting counts. */
    static final class Options {
        @Spec(Spec.Target.MIXEE)
        private CommandSpec command;

        @Option(
                names = "--operator-namespace",
                paramLabel = "NAME",
                description =
                        "Where Serai keeps its own objects. Default: OPERATOR_NAMESPACE, the pod's, serai-system.")
        String operatorNamespace;

        @Option(names = "--routes", paramLabel = "DIR", description = "Route files to lay over the packed ones.")
        String routes;

        @Option(names = "--jobs", paramLabel = "a,b", description = "Route files to run, by base name. Default: all.")
        String jobs;

        @Option(names = "--libs", paramLabel = "DIR", description = "Jars of further Camel components.")
        String libs;

        @Option(
                names = "--controller-name",
                paramLabel = "NAME",
                description = "Whose GatewayClasses to judge. Default: serai.dev/gateway-controller.")
        String controllerName;

        @Option(
                names = "--mesh-namespace",
                paramLabel = "NAME",
                description = "The only namespace whose meshes get defaults. Default: WATCH_NAMESPACE, or all.")
        String meshNamespace;

        @Option(
                names = "--constraint-namespace",
                paramLabel = "NAME",
                description = "Where the Constraints are. Default: the operator namespace.")
        String constraintNamespace;

        @Option(
                names = "--cluster-name",
                paramLabel = "NAME",
                description = "The Kubermatic Cluster whose pause stops the constraint sync.")
        String clusterName;

        @Option(names = "-p", paramLabel = "KEY=VALUE", description = "Any setting, a route's own too.")
        private Map<String, String> properties = new LinkedHashMap<>();

        Settings resolve() {
            return resolve(Map.of());
        }

        /** @param imposed what the command itself decides, over every flag */
        Settings resolve(Map<Setting, String> imposed) {
            Map<String, String> given = new HashMap<>(properties);
            for (Setting setting : Setting.values()) {
                OptionSpec flag = command.commandLine().getParseResult().matchedOption("--" + setting.key());
                if (flag != null) {
                    given.put(setting.key(), String.valueOf(flag.<Object>getValue()));
                }
            }
            imposed.forEach((setting, value) -> given.put(setting.key(), value));
            return new Settings(given);
        }
    }

    Settings(Map<String, String> given) {
        this.given = Set.copyOf(given.keySet());
        values.putAll(PropertyFiles.read());
        Stream.of(
                        List.copyOf(values.keySet()),
                        Arrays.stream(Setting.values()).map(Setting::key).toList(),
                        CAMEL_ROUTES)
                .flatMap(List::stream)
                .forEach(key -> ambient(key).ifPresent(value -> values.put(key, value)));
        values.putAll(given);
        if (Kubeconfig.inPod()) {
            fallBack(Setting.BIND, "0.0.0.0");
            fallBack(Setting.OPERATOR_NAMESPACE, podNamespace());
        }
        values.putIfAbsent(
                Setting.MESH_NAMESPACE.key(), Objects.requireNonNullElse(System.getenv("WATCH_NAMESPACE"), ""));
        Arrays.stream(Setting.values()).forEach(setting -> fallBack(setting, setting.fallback()));
        fallBack(Setting.CONSTRAINT_NAMESPACE, operatorNamespace());
        Arrays.stream(Setting.values()).forEach(setting -> setting.check(text(setting)));
    }

    /** From the environment, named as camel-main names it, or a system property. Camel's own look-up would start logging. */
    static Optional<String> ambient(String key) {
        return Optional.ofNullable(System.getenv(key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_")))
                .or(() -> Optional.ofNullable(System.getProperty(key)));
    }

    private void fallBack(Setting setting, String fallback) {
        values.merge(setting.key(), fallback, (value, unused) -> value.isBlank() ? fallback : value.strip());
    }

    // Camel K gives it in NAMESPACE too.
    private static String podNamespace() {
        try {
            return Files.exists(POD_NAMESPACE)
                    ? Files.readString(POD_NAMESPACE).strip()
                    : Objects.requireNonNullElse(System.getenv("NAMESPACE"), "");
        } catch (IOException e) {
            throw new CannotRunException("Cannot read " + POD_NAMESPACE + "; give --operator-namespace.", e);
        }
    }

    String text(Setting setting) {
        return values.getOrDefault(setting.key(), "");
    }

    boolean flag(Setting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    List<String> list(Setting setting) {
        return split(text(setting));
    }

    Optional<Path> path(Setting setting) {
        return Optional.of(text(setting)).filter(text -> !text.isEmpty()).map(Path::of);
    }

    String operatorNamespace() {
        return text(Setting.OPERATOR_NAMESPACE);
    }

    Map<String, String> all() {
        return Map.copyOf(values);
    }

    /** The keys from the command line that are neither Serai's nor Camel's. */
    List<String> foreignKeys() {
        return given.stream()
                .filter(key -> !key.startsWith("camel."))
                .filter(key -> Arrays.stream(Setting.values())
                        .noneMatch(setting -> setting.key().equals(key)))
                .sorted()
                .toList();
    }

    /** Camel K names the routes of {@code spec.sources} in Camel's include pattern. */
    RouteFolder routeFolder() {
        List<Path> paths = new ArrayList<>(path(Setting.ROUTES).stream().toList());
        CAMEL_ROUTES.stream()
                .flatMap(key -> split(values.getOrDefault(key, "")).stream())
                .filter(pattern -> pattern.startsWith("file:"))
                .map(pattern -> Path.of(pattern.substring("file:".length()).replaceFirst("[^/]*\\*.*", "")))
                .filter(path -> Files.exists(path) && !paths.contains(path))
                .forEach(paths::add);
        return new RouteFolder(paths, list(Setting.JOBS));
    }

    private static List<String> split(String list) {
        return Arrays.stream(list.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
