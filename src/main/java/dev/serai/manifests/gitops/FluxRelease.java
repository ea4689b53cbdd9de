package dev.serai.manifests.gitops;

import dev.serai.manifests.Bundle;
import dev.serai.manifests.Chart;
import dev.serai.manifests.ChartCache;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A HelmRelease, rendered as helm-controller renders it. */
record FluxRelease(Side side, Inventory cluster, Output output) {
    static final Kind KIND = Kind.parse("HelmRelease.helm.toolkit.fluxcd.io");

    private static final int LONGEST_NAME = 53;

    void render() {
        Deployed release = output.by;
        Json spec = release.spec();
        output.namespace = spec.get("targetNamespace").text(release.ref().namespace());
        output.only = output.namespace;
        output.cluster = spec.get("kubeConfig", "secretRef", "name").text(output.cluster);
        ChartValues values = values(spec);
        List<String> chartName = new ArrayList<>();
        try {
            Chart chart = chart(spec, values, chartName);
            String text = values.render(side, chart, name(release), output.namespace, output);
            for (Json step : spec.get("postRenderers").items()) {
                text = patched(text, step.get("kustomize"));
            }
            output.addRelease(text, each -> FluxKustomization.labelled(each, spec.get("commonMetadata")));
        } catch (RenderException e) {
            values.unread(
                    output,
                    String.valueOf(e.getMessage()),
                    List.of(
                            chartName,
                            JsonText.digest(List.of(name(release), output.namespace)),
                            spec.get("postRenderers").toString()));
        }
    }

    static String name(Deployed release) {
        String target = release.spec().get("targetNamespace").text();
        String name = release.spec()
                .get("releaseName")
                .text((target.isEmpty() ? "" : target + "-") + release.ref().name());
        try {
            return name.length() <= LONGEST_NAME
                    ? name
                    : name.substring(0, 40) + "-"
                            + HexFormat.of()
                                    .formatHex(
                                            MessageDigest.getInstance("SHA-256")
                                                    .digest(name.getBytes(StandardCharsets.UTF_8)),
                                            0,
                                            6);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private ChartValues values(Json spec) {
        ChartValues values = new ChartValues();
        for (Json from : spec.get("valuesFrom").items()) {
            Ref ref = output.by.named(from, "");
            String key = from.get("valuesKey").text("values.yaml");
            String target = from.get("targetPath").text();
            Optional<String> text = cluster.data(ref, output).map(data -> data.get(key));
            if (!target.isEmpty()) {
                if (text.isPresent() || !from.get("optional").bool()) {
                    values.set("--set", target, text.orElse(Substitution.placeholder(key.replaceAll("\\W", "_"))));
                }
            } else if (text.isPresent() && !text.get().startsWith("${")) {
                values.texts.add(text.get());
            } else if (text.isPresent() || !from.get("optional").bool()) {
                // Secrets hold passwords as a rule, and routes are written in the open.
                output.unread(
                        "its values in " + ref + (text.isPresent() ? " are encrypted" : " are in no file"),
                        ref.name().replaceFirst("-\\w{10}$", ""),
                        !ref.kind().equals(Kind.SECRET));
            }
        }
        values.add(spec.get("values"));
        return values;
    }

    /** @param name is told the chart's name as soon as that is known */
    private Chart chart(Json release, ChartValues values, List<String> name) {
        Deployed user = output.by;
        Json spec = release.get("chart", "spec");
        if (release.get("chartRef").exists()) {
            Ref ref = user.named(release.get("chartRef"), FluxSource.GROUP);
            user = cluster.find(ref).orElseThrow(() -> new RenderException("its " + ref + " is in no file"));
            output.inputs.add(user.file());
            spec = user.spec();
            if (ref.kind().name().equals("OCIRepository")) {
                String url = url(spec).replaceFirst("/+$", "");
                Json version = Stream.of("digest", "semver", "tag")
                        .map(spec.get("ref")::get)
                        .filter(Json::exists)
                        .findFirst()
                        .orElse(Json.of("latest"));
                name.add(SourceTree.nameOf(url));
                return side.charts()
                        .named(SourceTree.nameOf(url), SourceTree.folderOf(url), String.valueOf(version.value()));
            }
        }
        String chartName = spec.get("chart").text();
        name.add(chartName);
        Ref source = user.named(spec.get("sourceRef"), FluxSource.GROUP);
        boolean inGit = !source.kind().name().equals("HelmRepository");
        Optional<String> folder = inGit ? FluxSource.locate(side, cluster, user, source, chartName) : Optional.empty();
        if (inGit && folder.isEmpty() && !side.charts().hasLocal(SourceTree.nameOf(chartName))) {
            throw new RenderException("its chart is in " + source
                    + ", which is not this branch of this repository; name a folder for it with --local-chart");
        }
        Chart chart = folder.isPresent()
                ? side.charts().in(folder.get())
                : side.charts()
                        .named(
                                inGit ? SourceTree.nameOf(chartName) : chartName,
                                url(cluster.find(source).map(Deployed::spec).orElse(Json.ABSENT)),
                                Objects.toString(spec.get("version").value(), ""));
        ChartValues own = new ChartValues();
        for (String file : spec.get("valuesFiles").texts()) {
            String path = SourceTree.resolve("", file);
            if (folder.isEmpty()) {
                own.texts.add(chart.text(path));
            } else if (side.tree().isFile(path)
                    || !spec.get("ignoreMissingValuesFiles").bool()) {
                own.addFile(side.tree(), path, output);
            }
        }
        values.texts.addAll(0, own.texts);
        return own.texts.isEmpty() ? chart : chart.withoutValues();
    }

    private static String url(Json source) {
        String url = source.get("url").text();
        return source.get("insecure").bool() ? url.replaceFirst("^oci://", ChartCache.PLAIN_OCI) : url;
    }

    private String patched(String text, Json step) {
        List<Map<String, Object>> patches = new ArrayList<>();
        for (Json patch : step.get("patches").items()) {
            // These two keys alone, since a path could be a URL.
            patches.add(
                    patch.get("target").exists()
                            ? Map.of(
                                    "patch",
                                    patch.get("patch").text(),
                                    "target",
                                    patch.get("target").toMap())
                            : Map.of("patch", patch.get("patch").text()));
        }
        Bundle bundle = new Bundle();
        bundle.put("chart.yaml", text);
        bundle.put(
                "kustomization.yaml",
                JsonText.write(Map.of(
                        "resources",
                        List.of("chart.yaml"),
                        "patches",
                        patches,
                        "images",
                        step.get("images").items().stream().map(Json::value).toList())));
        return side.kustomize().build(bundle, "");
    }
}
