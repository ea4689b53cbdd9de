package dev.serai.operator;

import dev.serai.camel.routes.IntegrationFile;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.cluster.members.FleetSettings;
import dev.serai.cluster.members.FleetSource;
import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The settings of one run. A flag comes first, then {@code -p}, the environment, system properties, properties files and
 * the default. Routes see all of them as {@code {{placeholders}}}.
 */
public final class Settings {
    private static final Path POD_NAMESPACE = Path.of("/var/run/secrets/kubernetes.io/serviceaccount/namespace");
    private static final List<String> CAMEL_ROUTES =
            List.of("camel.main.routes-include-pattern", "camel.main.routesIncludePattern");

    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, String> given;
    private final Optional<IntegrationFile> integration;

    private Settings(Settings others, Setting setting, String value) {
        this.given = others.given;
        this.integration = others.integration;
        values.putAll(others.values);
        values.put(setting.key(), value);
    }

    public Settings with(Setting setting, String value) {
        return new Settings(this, setting, value);
    }

    public Settings(Map<String, String> given) {
        this.given = Map.copyOf(given);
        values.putAll(PropertyFiles.read());
        Stream.of(
                        List.copyOf(values.keySet()),
                        Arrays.stream(Setting.values()).map(Setting::key).toList(),
                        CAMEL_ROUTES)
                .flatMap(List::stream)
                .forEach(key -> ambient(key).ifPresent(value -> values.put(key, value)));
        this.integration = Optional.ofNullable(given.get(Setting.ROUTES.key()))
                .map(Path::of)
                .flatMap(IntegrationFile::of);
        integration.map(IntegrationSettings::of).ifPresent(values::putAll);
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
        return Optional.ofNullable(System.getenv(variable(key))).or(() -> Optional.ofNullable(System.getProperty(key)));
    }

    static String variable(String key) {
        return key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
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

    public String text(Setting setting) {
        return values.getOrDefault(setting.key(), "");
    }

    public boolean flag(Setting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    public int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    public List<String> list(Setting setting) {
        return split(text(setting));
    }

    public Optional<Path> path(Setting setting) {
        return Optional.of(text(setting)).filter(text -> !text.isEmpty()).map(Path::of);
    }

    public String operatorNamespace() {
        return text(Setting.OPERATOR_NAMESPACE);
    }

    /** Those of the command line. */
    public Map<String, String> given() {
        return given;
    }

    /** The one that stands in place of the route folder. */
    public Optional<IntegrationFile> integration() {
        return integration;
    }

    public Map<String, String> all() {
        return Map.copyOf(values);
    }

    /** The keys from the command line that are not Serai's, Camel's or OpenTelemetry's, and that no such route file reads. */
    public List<String> unreadBy(List<String> routes) {
        return given.keySet().stream()
                .filter(key -> !key.startsWith("camel.") && !key.startsWith("otel."))
                .filter(key -> Arrays.stream(Setting.values())
                        .noneMatch(setting -> setting.key().equals(key)))
                .filter(key -> routes.stream()
                        .noneMatch(Pattern.compile("(\\{\\{[?!]?|properties(Exist)?:!?)" + Pattern.quote(key) + "[:}?]")
                                .asPredicate()))
                .sorted()
                .toList();
    }

    /** Camel K names the routes of {@code spec.sources} in Camel's include pattern. */
    public RouteFolder routeFolder() {
        List<Path> paths = new ArrayList<>(path(Setting.ROUTES).stream().toList());
        CAMEL_ROUTES.stream()
                .flatMap(key -> split(values.getOrDefault(key, "")).stream())
                .filter(pattern -> pattern.startsWith("file:"))
                .map(pattern -> Path.of(pattern.substring("file:".length()).replaceFirst("[^/]*\\*.*", "")))
                .filter(path -> Files.exists(path) && !paths.contains(path))
                .forEach(paths::add);
        List<Path> sources =
                paths.stream().skip(path(Setting.ROUTES).stream().count()).toList();
        return new RouteFolder(
                paths, sources, list(Setting.JOBS), !list(Setting.FLEET).isEmpty());
    }

    FleetSettings fleet() {
        return new FleetSettings(
                list(Setting.FLEET).stream()
                        .map(name -> FleetSource.valueOf(name.toUpperCase(Locale.ROOT)))
                        .distinct()
                        .toList(),
                text(Setting.FLEET_NAMESPACE),
                operatorNamespace(),
                list(Setting.FLEET_COMMANDS),
                text(Setting.FLEET_HUB),
                Kubeconfig.inPod());
    }

    private static List<String> split(String list) {
        return Arrays.stream(list.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
