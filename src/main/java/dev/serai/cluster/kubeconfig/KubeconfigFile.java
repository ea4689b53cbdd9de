package dev.serai.cluster.kubeconfig;

import dev.serai.manifests.DataFile;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The clusters, users and contexts of one kubeconfig, by name. What they hold is checked only when they are used. */
public final class KubeconfigFile {
    private final String name;
    private final String currentContext;
    private final Map<String, KubeconfigEntry> clusters;
    private final Map<String, KubeconfigEntry> users;
    private final Map<String, KubeconfigEntry> contexts;

    /** @param name the file's path, from which relative paths start, or else what to call it in messages */
    KubeconfigFile(String name, Json root) {
        this.name = name;
        try {
            requireAbsentOr(root.get("apiVersion"), "v1");
            requireAbsentOr(root.get("kind"), "Config");
            this.currentContext = root.get("current-context").text();
            this.clusters = entries(root.get("clusters"), "cluster");
            this.users = entries(root.get("users"), "user");
            this.contexts = entries(root.get("contexts"), "context");
        } catch (MalformedException e) {
            throw invalid(name, (e.path().isEmpty() ? "it " : "") + e.getMessage());
        }
    }

    /** YAML or JSON. As for kubectl, only the first document counts, and an empty text is an empty kubeconfig. */
    public static KubeconfigFile parse(String name, byte[] text) {
        List<Json> documents;
        try {
            documents = DataFile.documents(name, text);
        } catch (CannotRunException e) {
            String fault = String.valueOf(e.getMessage()).replace(Text.line(name) + ":", "line ");
            throw invalid(name, fault.replaceFirst("(?s)(;[^;]*|\\.)$", ""));
        }
        return new KubeconfigFile(name, documents.isEmpty() ? Json.ABSENT : documents.get(0));
    }

    /** The text of a kubeconfig with one cluster, user and context, which all have that name. */
    public static String text(String name, Map<String, ?> cluster, Map<String, ?> user, String namespace) {
        Map<String, String> context = Map.of("cluster", name, "user", name, "namespace", namespace);
        Map<String, Object> root = new TreeMap<>(Map.of("apiVersion", "v1", "kind", "Config", "current-context", name));
        Map.of("cluster", cluster, "user", user, "context", context)
                .forEach((role, body) -> root.put(role + "s", List.of(Map.of("name", name, role, body))));
        return JsonText.pretty(root);
    }

    private Map<String, KubeconfigEntry> entries(Json list, String role) {
        Map<String, KubeconfigEntry> entries = new LinkedHashMap<>();
        for (Json item : list.items()) {
            String entry = item.get("name").text();
            if (entries.put(
                            entry,
                            new KubeconfigEntry(
                                    this, role, entry, Json.of(item.get(role).value())))
                    != null) {
                throw list.malformed("has two entries named " + Text.quote(entry));
            }
        }
        return entries;
    }

    private static void requireAbsentOr(Json field, String expected) {
        if (!field.text().isEmpty() && !field.text().equals(expected)) {
            throw field.malformed("must be " + expected + ", but is " + Text.quote(Text.cut(field.text(), 60)));
        }
    }

    private static CannotRunException invalid(String name, String fault) {
        return new CannotRunException(
                Text.line(name + " is not a valid kubeconfig (" + fault + "); check it with `kubectl config view`."));
    }

    String name() {
        return name;
    }

    Path path() {
        return Path.of(name).toAbsolutePath();
    }

    /** Empty if it has none. */
    String currentContext() {
        return currentContext;
    }

    Map<String, KubeconfigEntry> clusters() {
        return clusters;
    }

    Map<String, KubeconfigEntry> users() {
        return users;
    }

    Map<String, KubeconfigEntry> contexts() {
        return contexts;
    }
}
