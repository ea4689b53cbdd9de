package dev.serai.manifests.gitops;

import dev.serai.manifests.Chart;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * An item of a kustomization's {@code helmCharts}. Serai asks helm itself, so that the cache and the limits hold.
 *
 * @param file the kustomization
 */
record KustomizeChart(Side side, Output output, String folder, String file) {
    /** Empty if it could not be read, which the output is told. */
    Optional<String> render(Json kustomization, Json item) {
        String name = item.get("name").text();
        String namespace =
                item.get("namespace").text(kustomization.get("namespace").text(output.namespace));
        ChartValues values = new ChartValues();
        try {
            if (item.get("valuesFile").exists()) {
                values.addFile(
                        side.tree(),
                        SourceTree.resolve(folder, item.get("valuesFile").text()),
                        output);
            }
            if (item.get("valuesMerge").text().equals("replace")) {
                values.texts.clear();
            }
            values.add(item.get("valuesInline"));
            if (item.get("valuesMerge").text().equals("merge")) {
                Collections.reverse(values.texts);
            }
            for (String more : item.get("additionalValuesFiles").texts()) {
                values.addFile(side.tree(), SourceTree.resolve(folder, more), output);
            }
            String home = SourceTree.resolve(
                    folder, kustomization.get("helmGlobals", "chartHome").text("charts") + "/" + name);
            Chart chart = side.tree().isFolder(home)
                    ? side.charts().in(home)
                    : side.charts()
                            .named(
                                    name,
                                    item.get("repo").text(),
                                    Objects.toString(item.get("version").value(), ""));
            return Optional.of(
                    values.render(side, chart, item.get("releaseName").text("release-name"), namespace, output));
        } catch (RenderException e) {
            String bearing = values.bearing();
            output.unreadIn(
                    namespace,
                    file,
                    String.valueOf(e.getMessage()),
                    List.of(name, item.get("releaseName").text(), bearing),
                    RouteHints.in(name + bearing));
            return Optional.empty();
        }
    }
}
