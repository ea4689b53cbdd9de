package dev.serai.manifests.gitops;

import dev.serai.manifests.Edits;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Redaction;
import dev.serai.resource.Selector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An ApplicationSet, which gives an Application for each set of parameters that its generators find. */
record ArgoApplicationSet(Side side, Inventory cluster, Output output) {
    static final Kind KIND = Kind.parse("ApplicationSet.argoproj.io");

    void render() {
        Json spec = output.by.spec();
        output.namespace = output.by.ref().namespace();
        for (Json generator : spec.get("generators").items()) {
            Json template = spec.get("template");
            for (Json settings : generator.fields().values()) {
                template = settings.get("template").exists()
                        ? Json.of(MergePatch.apply(template, settings.get("template")))
                        : template;
            }
            try {
                for (Json filled : templates()
                        .fill(
                                Edits.with(
                                        template,
                                        "patch",
                                        spec.get("templatePatch").value()),
                                generate(generator))) {
                    add(filled);
                }
            } catch (RenderException e) {
                // It may deploy anything below the part of a path that is no parameter.
                for (Json source : ArgoApplication.sources(template.get("spec"))) {
                    output.unreadFolder(
                            fixedFolder(source.get("path").text("{")).orElse("{"),
                            String.valueOf(e.getMessage()),
                            spec.toString().replaceAll("\"targetRevision\":\"[^\"]*\"", ""));
                }
            }
        }
    }

    /** The folder that a pattern or a template of a path starts with, unless that is the top. */
    static Optional<String> fixedFolder(String path) {
        String fixed = path.replaceFirst("(?s)[^/]*[{*?\\[$].*", "");
        return Optional.of(SourceTree.resolve("", fixed)).filter(folder -> !folder.isEmpty());
    }

    private ArgoTemplates templates() {
        return new ArgoTemplates(side, output.by.spec().get("goTemplate").bool());
    }

    private void add(Json filled) {
        Json application = Edits.with(filled, "patch", null);
        for (Json patch :
                SourceTree.parse("its templatePatch", filled.get("patch").text())) {
            application = Json.of(MergePatch.apply(application, patch));
        }
        application = Edits.with(
                Edits.with(application, "apiVersion", "argoproj.io/v1alpha1"), "kind", ArgoApplication.KIND.name());
        // Its labels play no part here, and a parameter that is missing could spoil one.
        application = Edits.with(
                application,
                "metadata",
                Map.of("name", application.get("metadata", "name").text()));
        for (Manifest manifest : output.read("its template", null, application.toString(), UnaryOperator.identity())) {
            output.add(
                    manifest.tracedBy(field -> output.by.manifest().source("spec.template." + field)),
                    output.by.file());
        }
    }

    private List<Json> generate(Json generator) {
        String type = generator.fields().keySet().stream()
                .filter(key -> !key.equals("selector"))
                .findFirst()
                .orElse("");
        Json settings = generator.get(type);
        List<Json> sets = switch (type) {
            case "list" ->
                settings.get("elementsYaml").exists()
                        ? SourceTree.parse(
                                        "elementsYaml",
                                        settings.get("elementsYaml").text())
                                .stream()
                                .flatMap(list -> list.items().stream())
                                .toList()
                        : settings.get("elements").items();
            case "git" -> withValues(git(settings), settings);
            case "clusters" -> withValues(clusters(settings), settings);
            case "matrix" -> matrix(settings.get("generators").items());
            case "merge" ->
                merge(
                        settings.get("generators").items(),
                        settings.get("mergeKeys").texts());
            default -> throw new RenderException("what its generator " + type + " finds is not in the repository");
        };
        Selector selector = Selector.of(generator.get("selector"));
        return generator.get("selector").exists()
                ? sets.stream()
                        .filter(set -> selector.matches(ArgoTemplates.flat(set)))
                        .toList()
                : sets;
    }

    private List<Json> withValues(List<Json> sets, Json settings) {
        List<Json> values = templates().fill(settings.get("values"), sets);
        return IntStream.range(0, sets.size())
                .mapToObj(i -> values.get(i).exists()
                        ? Edits.with(sets.get(i), "values", values.get(i).value())
                        : sets.get(i))
                .toList();
    }

    private List<Json> git(Json settings) {
        if (!ArgoApplication.isHere(
                side, settings.get("repoURL").text(), settings.get("revision").text())) {
            throw new RenderException("its generator reads "
                    + Redaction.text(settings.get("repoURL").text()) + ", which is not this branch of this repository");
        }
        Set<String> folders = new TreeSet<>();
        for (String file : side.files("")) {
            for (String folder = SourceTree.folderOf(file); !folder.isEmpty() && folders.add(folder); ) {
                folder = SourceTree.folderOf(folder);
            }
        }
        folders.removeIf(folder -> ("/" + folder).contains("/."));
        List<Json> sets = new ArrayList<>();
        matching(folders, settings.get("directories"), false)
                .forEach(folder -> sets.add(withPath(Json.ABSENT, folder, "", settings)));
        for (String file : matching(side.files(""), settings.get("files"), true)) {
            output.inputs.add(file);
            Json content = side.tree().json(file);
            (content.isList() ? content.items() : List.of(content))
                    .forEach(each ->
                            sets.add(withPath(each, SourceTree.folderOf(file), SourceTree.nameOf(file), settings)));
        }
        return sets;
    }

    private static List<String> matching(Collection<String> paths, Json patterns, boolean crossing) {
        Map<Boolean, List<Glob>> globs = patterns.items().stream()
                .collect(Collectors.partitioningBy(
                        each -> each.get("exclude").bool(),
                        Collectors.mapping(
                                each -> Glob.of(
                                        SourceTree.resolve("", each.get("path").text()), crossing),
                                Collectors.toList())));
        BiPredicate<Boolean, String> matches = (excluding, path) ->
                globs.getOrDefault(excluding, List.of()).stream().anyMatch(glob -> glob.matches(path));
        return paths.stream()
                .filter(path -> matches.test(false, path) && !matches.test(true, path))
                .toList();
    }

    private Json withPath(Json own, String folder, String file, Json settings) {
        String name = SourceTree.nameOf(folder);
        List<String> segments = List.of(folder.split("/", -1));
        Map<String, Object> path = new HashMap<>(Map.of(
                "basename",
                name,
                "basenameNormalized",
                normalized(name),
                "filename",
                file,
                "filenameNormalized",
                normalized(file)));
        Map<String, Object> parameters = new HashMap<>();
        if (templates().go()) {
            path.putAll(Map.of("path", folder, "segments", segments));
            parameters.put("path", path);
        } else {
            parameters.put("path", folder);
            path.forEach((key, value) -> parameters.put("path." + key, value));
            IntStream.range(0, segments.size()).forEach(i -> parameters.put("path[" + i + "]", segments.get(i)));
        }
        String prefix = settings.get("pathParamPrefix").text();
        return Json.of(MergePatch.apply(own, Json.of(prefix.isEmpty() ? parameters : Map.of(prefix, parameters))));
    }

    private static String normalized(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.-]", "-").replaceAll("^[.-]+|[.-]+$", "");
    }

    /** Those whose Secrets are in the repository, and Argo CD's own unless the generator asks for labels. */
    private List<Json> clusters(Json settings) {
        Selector selector = Selector.of(settings.get("selector"));
        boolean all = settings.get("selector").fields().isEmpty();
        List<Json> sets = new ArrayList<>();
        for (Deployed secret : cluster.objects.values()) {
            Json metadata = secret.manifest().json().get("metadata");
            Map<String, String> labels = metadata.get("labels").textFields();
            if ("cluster".equals(labels.get("argocd.argoproj.io/secret-type")) && (all || selector.matches(labels))) {
                Map<String, String> data = Inventory.data(secret.manifest());
                String name = data.getOrDefault("name", secret.ref().name());
                sets.add(Json.of(Map.of(
                        "name",
                        name,
                        "nameNormalized",
                        normalized(name),
                        "server",
                        data.getOrDefault("server", name),
                        "metadata",
                        metadata.toMap())));
            }
        }
        if (all && sets.stream().noneMatch(set -> set.get("server").text().contains("kubernetes.default"))) {
            sets.add(Json.of(Map.of(
                    "name", "in-cluster", "nameNormalized", "in-cluster", "server", "https://kubernetes.default.svc")));
        } else if (sets.isEmpty()) {
            throw new RenderException("the clusters that it selects are not in the repository");
        }
        return sets;
    }

    // The second generator may use the parameters of the first.
    private List<Json> matrix(List<Json> generators) {
        if (generators.size() != 2) {
            throw new RenderException("a matrix must have two generators");
        }
        List<Json> firsts = generate(generators.get(0));
        List<Json> seconds = templates().fill(generators.get(1), firsts);
        Map<Json, List<Json>> generated = new HashMap<>();
        List<Json> sets = new ArrayList<>();
        for (int i = 0; i < firsts.size(); i++) {
            for (Json second : generated.computeIfAbsent(seconds.get(i), this::generate)) {
                sets.add(Json.of(MergePatch.apply(second, firsts.get(i))));
            }
            RootFollower.requireFew(sets.size());
        }
        return sets;
    }

    private List<Json> merge(List<Json> generators, List<String> keys) {
        Map<List<String>, Json> merged = new LinkedHashMap<>();
        for (int i = 0; i < generators.size(); i++) {
            for (Json set : generate(generators.get(i))) {
                Map<String, String> flat = ArgoTemplates.flat(set);
                List<String> key =
                        keys.stream().map(name -> flat.getOrDefault(name, "")).toList();
                if (i == 0 || merged.containsKey(key)) {
                    merged.merge(key, set, (earlier, later) -> Json.of(MergePatch.apply(earlier, later)));
                }
            }
        }
        return List.copyOf(merged.values());
    }
}
