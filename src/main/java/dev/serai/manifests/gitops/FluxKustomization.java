package dev.serai.manifests.gitops;

import dev.serai.manifests.Edits;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Kustomization, built as kustomize-controller builds it. */
record FluxKustomization(Side side, Inventory cluster, Output output) {
    static final Kind KIND = Kind.parse("Kustomization.kustomize.toolkit.fluxcd.io");

    private static final String EXEMPT = "kustomize.toolkit.fluxcd.io/substitute";
    private static final Map<String, String> REPLACED =
            Map.of("targetNamespace", "namespace", "namePrefix", "namePrefix", "nameSuffix", "nameSuffix");

    /** Whether its source and its variables are there. If not, another build may yet bring them. */
    static boolean isReady(Deployed object, Inventory cluster) {
        Ref source = object.named(object.spec().get("sourceRef"), FluxSource.GROUP);
        return needs(object).allMatch(cluster.objects::containsKey)
                && (source.name().equals("flux-system")
                        || cluster.find(source).isPresent()
                        || FluxSource.copied(
                                        cluster,
                                        source,
                                        object.spec().get("path").text())
                                .isPresent());
    }

    private static Stream<Ref> needs(Deployed object) {
        return object.spec().get("postBuild", "substituteFrom").items().stream().map(each -> object.named(each, ""));
    }

    void render() {
        Json spec = output.by.spec();
        output.only = spec.get("targetNamespace").text();
        Json remote = spec.get("kubeConfig");
        output.cluster = remote.get("secretRef", "name")
                .text(remote.get("configMapRef", "name").text(output.cluster));
        Ref source = output.by.named(spec.get("sourceRef"), FluxSource.GROUP);
        Json sourceSpec = cluster.find(source).map(Deployed::spec).orElse(Json.ABSENT);
        String written = spec.get("path").text();
        Optional<String> path = FluxSource.locate(side, cluster, output.by, source, written);
        if (path.isEmpty()) {
            String address = sourceSpec.get("url").text() + "/" + written;
            output.unread(
                    "it comes from " + source + ", which is not this branch of this repository",
                    List.of(
                            RouteHints.unversioned(address),
                            String.valueOf(spec.get("patches")),
                            String.valueOf(spec.get("postBuild"))),
                    RouteHints.inRemote(address + output.by.ref().name()));
        } else if (!side.excludes(path.get())) {
            build(path.get(), spec, sourceSpec);
        }
    }

    private void build(String folder, Json spec, Json source) {
        KustomizeInput input = new KustomizeInput(side, output);
        Json kustomization =
                side.tree().kustomization(folder).isPresent() ? input.declared(folder) : generated(folder, source);
        for (Map.Entry<String, String> field : REPLACED.entrySet()) {
            String value = spec.get(field.getKey()).text();
            kustomization = value.isEmpty() ? kustomization : Edits.with(kustomization, field.getValue(), value);
        }
        kustomization = KustomizeInput.appending(
                kustomization, "patches", spec.get("patches").items());
        kustomization = KustomizeInput.appending(
                kustomization, "images", spec.get("images").items());
        kustomization = KustomizeInput.appending(
                kustomization,
                "components",
                spec.get("components").items().stream()
                        .filter(each -> !spec.get("ignoreMissingComponents").bool()
                                || side.tree().isFolder(SourceTree.resolve(folder, each.text())))
                        .toList());
        // Its variables may be in a ConfigMap that it deploys itself.
        Inventory own = new Inventory();
        if (needs(output.by).anyMatch(ref -> cluster.find(ref).isEmpty())) {
            Output plain = new Output(output.by, side.tree());
            try {
                new KustomizeInput(side, plain).build(folder, kustomization, Sops::hide);
            } finally {
                output.inputs.addAll(plain.inputs);
            }
            plain.objects.forEach(own::add);
        }
        Optional<Substitution> variables = variables(spec.get("postBuild"), own);
        input.build(
                folder,
                kustomization,
                text -> labelled(
                        Sops.hide(
                                variables.isEmpty() || isExempt(text)
                                        ? text
                                        : variables.get().apply(text)),
                        spec.get("commonMetadata")));
    }

    /** Every YAML file, and every subfolder that has a kustomization of its own. */
    private Json generated(String folder, Json source) {
        List<String> files = side.files(folder).stream()
                .filter(FluxSource.ignored(side.tree(), source).negate())
                .toList();
        Set<String> resources = new LinkedHashSet<>();
        for (String file : files) {
            String entry = Side.isYaml(file) ? file : "";
            for (String above = SourceTree.folderOf(file); !above.equals(folder); above = SourceTree.folderOf(above)) {
                entry = side.tree().kustomization(above).isPresent() ? above : entry;
            }
            if (!entry.isEmpty()) {
                resources.add("./" + entry.substring(folder.isEmpty() ? 0 : folder.length() + 1));
            }
        }
        return Json.of(Map.of("resources", List.copyOf(resources)));
    }

    private Optional<Substitution> variables(Json postBuild, Inventory own) {
        Map<String, String> values = new HashMap<>();
        Map<String, String> given = side.settings().variables();
        boolean complete = true;
        for (Ref ref : needs(output.by).toList()) {
            Optional<Map<String, String>> data = cluster.data(ref, output).or(() -> own.data(ref, output));
            complete &= data.isPresent();
            (data.isPresent() ? data.get() : given).forEach((name, value) -> {
                if (data.isPresent() || !values.containsKey(name)) {
                    values.put(
                            name, Sops.isIn(value) ? given.getOrDefault(name, Substitution.placeholder(name)) : value);
                }
            });
        }
        postBuild
                .get("substitute")
                .fields()
                .forEach((name, value) -> values.put(name, Objects.toString(value.value(), "")));
        boolean none = values.isEmpty()
                && complete
                && !postBuild.get("substituteStrategy").text().equals("Always");
        given.forEach(values::putIfAbsent);
        values.replaceAll((name, value) -> value.replace("\n", ""));
        return none ? Optional.empty() : Optional.of(new Substitution(values, complete));
    }

    private static boolean isExempt(String text) {
        return text.contains(EXEMPT)
                && SourceTree.parse("kustomize's output", text).stream()
                        .flatMap(object ->
                                Stream.of("labels", "annotations").map(map -> object.get("metadata", map, EXEMPT)))
                        .anyMatch(mark -> "disabled".equals(mark.value()));
    }

    /** The text of an object with {@code commonMetadata} set on it. */
    static String labelled(String text, Json common) {
        if (!common.exists()) {
            return text;
        }
        try {
            return SourceTree.parse("", text).stream()
                    .map(object ->
                            JsonText.write(MergePatch.apply(object, Json.of(Map.of("metadata", common.toMap())))))
                    .collect(Collectors.joining("\n"));
        } catch (RenderException | MalformedException reportedWhenItIsRead) {
            return text;
        }
    }
}
