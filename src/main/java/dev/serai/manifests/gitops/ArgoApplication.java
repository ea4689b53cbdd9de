package dev.serai.manifests.gitops;

import dev.serai.manifests.Chart;
import dev.serai.manifests.Edits;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An Application, rendered as Argo CD's repository server renders it. */
record ArgoApplication(Side side, Output output) {
    static final Kind KIND = Kind.parse("Application.argoproj.io");

    private static final Pattern PINNED = Pattern.compile("v?\\d+\\.\\d+.*|\\p{XDigit}{7,40}|refs/tags/.*");

    static List<Json> sources(Json spec) {
        return spec.get("sources").items().isEmpty()
                ? List.of(spec.get("source"))
                : spec.get("sources").items();
    }

    static boolean isHere(Side side, String url, String revision) {
        return side.remotes().contains(Side.address(url))
                && !PINNED.matcher(revision).matches();
    }

    void render() {
        Json spec = output.by.spec();
        Json destination = spec.get("destination");
        String cluster =
                destination.get("name").text(destination.get("server").text().replaceAll("^\\w+://|/+$", ""));
        if (!cluster.matches("|in-cluster|kubernetes\\.default(\\.svc.*)?")) {
            output.cluster = cluster;
        }
        output.namespace = destination.get("namespace").text("default");
        for (Json source : sources(spec)) {
            if (source.get("path").exists()
                    || source.get("chart").exists()
                    || !source.get("ref").exists()) {
                render(source);
            }
        }
        // Of two equal objects the last wins.
        Map<Ref, Deployed> last = new LinkedHashMap<>();
        output.objects.forEach(object -> last.put(object.ref(), object));
        output.objects.clear();
        output.objects.addAll(last.values());
    }

    private void render(Json declared) {
        String url = declared.get("repoURL").text();
        String revision = Objects.toString(declared.get("targetRevision").value(), "");
        String folder = SourceTree.resolve("", declared.get("path").text());
        if (declared.get("chart").exists() || url.startsWith("oci://")) {
            String address = (url.contains("://") ? url : "oci://" + url).replaceFirst("/+$", "");
            String name = declared.get("chart").text(SourceTree.nameOf(address));
            String registry = address.startsWith("oci://") && url.contains("://") && address.endsWith("/" + name)
                    ? SourceTree.folderOf(address)
                    : address;
            helm(declared.get("helm"), null, name, () -> side.charts().named(name, registry, revision));
        } else if (!isHere(side, url, revision)
                && !(folder.contains("/")
                        && side.tree().isFolder(folder)
                        && !PINNED.matcher(revision).matches())) {
            String name = SourceTree.nameOf(folder);
            if (declared.get("helm").exists() || side.charts().hasLocal(name)) {
                helm(declared.get("helm"), null, name, () -> side.charts().named(name, "", ""));
            } else {
                output.unread(
                        "it comes from " + Redaction.text(url) + " at " + revision
                                + ", which is not this branch of this repository",
                        Edits.with(declared, "targetRevision", null).toString(),
                        RouteHints.inRemote(url + "/" + folder));
            }
        } else if (!side.excludes(folder)) {
            local(overridden(declared, folder), folder);
        }
    }

    private Json overridden(Json declared, String folder) {
        Json source = declared;
        for (String name : List.of(
                ".argocd-source.yaml", ".argocd-source-" + output.by.ref().name() + ".yaml")) {
            String file = SourceTree.resolve(folder, name);
            if (side.tree().isFile(file)) {
                output.inputs.add(file);
                source = Json.of(MergePatch.apply(source, side.tree().json(file)));
            }
        }
        return source;
    }

    private void local(Json source, String folder) {
        boolean found = Stream.of("helm", "kustomize", "directory")
                .allMatch(tool -> source.get(tool).fields().isEmpty());
        boolean built = side.tree().kustomization(folder).isPresent();
        String plugin = source.get("plugin", "name").text();
        // Such a plugin is there to pass --enable-helm.
        if (source.get("plugin").exists() && !(built && plugin.matches("(?i).*kustomize.*helm.*"))) {
            output.unreadFolder(
                    folder,
                    "the plugin " + plugin + " renders it, and no plugin is run",
                    source.get("plugin").toString());
        } else if (found
                ? side.tree().isFile(SourceTree.resolve(folder, "Chart.yaml"))
                : !source.get("helm").fields().isEmpty()) {
            side.tree().below(folder).forEach(output.inputs::add);
            helm(source.get("helm"), folder, folder, () -> side.charts().in(folder));
        } else if (found ? built : !source.get("kustomize").fields().isEmpty()) {
            kustomize(source.get("kustomize"), folder);
        } else {
            directory(source.get("directory"), folder);
        }
    }

    private void directory(Json settings, String folder) {
        Glob include = Glob.of(
                settings.get("include").text().isEmpty()
                        ? "*"
                        : settings.get("include").text(),
                true);
        Glob exclude = Glob.of(settings.get("exclude").text(), true);
        for (String file : side.files(folder)) {
            String name = file.substring(folder.isEmpty() ? 0 : folder.length() + 1);
            if (name.contains("/") && !settings.get("recurse").bool()
                    || !include.matches(name)
                    || exclude.matches(name)) {
                continue;
            } else if (name.endsWith(".jsonnet")) {
                output.unreadFile(file, "Jsonnet is not run", side.tree().text(file), true);
            } else if ((Side.isYaml(file) || name.endsWith(".json"))
                    && !side.tree().text(file).contains("+argocd:skip-file-rendering")) {
                output.addFile(file);
            }
        }
    }

    private void kustomize(Json settings, String folder) {
        KustomizeInput input = new KustomizeInput(side, output);
        Json kustomization = input.declared(folder);
        for (String key : List.of("namespace", "namePrefix", "nameSuffix")) {
            kustomization = settings.get(key).text().isEmpty()
                    ? kustomization
                    : Edits.with(kustomization, key, settings.get(key).text());
        }
        if (settings.get("commonLabels").exists()) {
            Json labels = Json.of(Map.of(
                    "pairs",
                    settings.get("commonLabels").toMap(),
                    "includeSelectors",
                    !settings.get("labelWithoutSelector").bool()));
            kustomization = KustomizeInput.appending(kustomization, "labels", List.of(labels));
        }
        if (settings.get("commonAnnotations").exists()) {
            kustomization = Edits.with(
                    kustomization,
                    "commonAnnotations",
                    MergePatch.apply(kustomization.get("commonAnnotations"), settings.get("commonAnnotations")));
        }
        kustomization = KustomizeInput.appending(
                kustomization, "patches", settings.get("patches").items());
        kustomization = KustomizeInput.appending(
                kustomization,
                "components",
                settings.get("components").items().stream()
                        .filter(each -> !settings.get("ignoreMissingComponents").bool()
                                || side.tree().isFolder(SourceTree.resolve(folder, each.text())))
                        .toList());
        input.build(folder, kustomization, Sops::hide);
    }

    /** @param folder null for a chart that is not in this repository */
    private void helm(Json settings, @Nullable String folder, String chartName, Supplier<Chart> finder) {
        String release = settings.get("releaseName").text(output.by.ref().name());
        ChartValues values = new ChartValues();
        Map<Integer, String> inChart = new TreeMap<>();
        try {
            for (String file : settings.get("valueFiles").texts()) {
                if (folder == null && !file.startsWith("$")) {
                    inChart.put(values.texts.size(), file);
                    values.texts.add("");
                } else {
                    valueFiles(file, Objects.toString(folder, ""), settings)
                            .forEach(each -> values.addFile(side.tree(), each, output));
                }
            }
            values.add(settings.get("valuesObject"));
            if (!settings.get("valuesObject").exists()) {
                values.texts.add(settings.get("values").text());
            }
            for (Json parameter : settings.get("parameters").items()) {
                values.set(
                        parameter.get("forceString").bool() ? "--set-string" : "--set",
                        parameter.get("name").text(),
                        Objects.toString(parameter.get("value").value(), ""));
            }
            Chart chart = finder.get();
            inChart.forEach((place, file) -> values.texts.set(place, chart.text(file)));
            output.addRelease(
                    values.render(
                            side, chart, release, settings.get("namespace").text(output.namespace), output),
                    UnaryOperator.identity());
        } catch (RenderException e) {
            output.only = output.namespace;
            if (folder != null && side.tree().isFile(SourceTree.resolve(folder, "values.yaml"))) {
                values.addFile(side.tree(), SourceTree.resolve(folder, "values.yaml"), output);
            }
            values.unread(
                    output,
                    String.valueOf(e.getMessage()),
                    List.of(SourceTree.nameOf(chartName), JsonText.digest(List.of(release, inChart))));
            output.only = "";
        }
    }

    private List<String> valueFiles(String written, String folder, Json settings) {
        String[] parts = written.split("/", 2);
        boolean fromRef = written.startsWith("$") && parts.length == 2;
        if (written.contains("://")
                || fromRef
                        && sources(output.by.spec()).stream()
                                .noneMatch(source -> parts[0].equals(
                                                "$" + source.get("ref").text())
                                        && isHere(
                                                side,
                                                source.get("repoURL").text(),
                                                source.get("targetRevision").text()))) {
            throw new RenderException("its values in " + written + " are not in this branch of this repository");
        }
        String path =
                SourceTree.resolve(fromRef || written.startsWith("/") ? "" : folder, fromRef ? parts[1] : written);
        List<String> files = path.matches(".*[*?\\[].*")
                ? side.tree().below("").stream()
                        .filter(Glob.of(path, false)::matches)
                        .toList()
                : Stream.of(path).filter(side.tree()::isFile).toList();
        if (files.isEmpty() && !settings.get("ignoreMissingValueFiles").bool()) {
            throw new RenderException("there is no " + side.tree().shown(path));
        }
        return files;
    }
}
