package dev.serai.manifests.gitops;

import dev.serai.manifests.Chart;
import dev.serai.manifests.Helm;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one release, from weak to strong. Helm merges them. */
final class ChartValues {
    final List<String> texts = new ArrayList<>();
    final List<String> flags = new ArrayList<>();

    void add(Json values) {
        if (values.exists()) {
            texts.add(values.toString());
        }
    }

    void addFile(SourceTree tree, String file, Output output) {
        output.inputs.add(file);
        texts.add(Sops.hide(tree.text(file)));
    }

    /** @param flag {@code --set} or {@code --set-string} */
    void set(String flag, String path, String value) {
        boolean list = value.startsWith("{") && value.endsWith("}");
        flags.add(flag + "=" + path + "=" + (list ? value : value.replaceAll("(?<!\\\\),", "\\\\,")));
    }

    String render(Side side, Chart chart, String name, String namespace, Output output) {
        output.inputs.addAll(chart.inputs());
        return side.helm().template(chart, new Helm.Release(name, namespace, texts, flags, side.apis()));
    }

    /** What of them can bear on a request. */
    String bearing() {
        List<@Nullable Object> bearing = new ArrayList<>();
        for (String text : texts) {
            try {
                SourceTree.parse("values", text).forEach(values -> bearing.add(RouteHints.bearing(values)));
            } catch (RenderException e) {
                bearing.add(text);
            }
        }
        flags.stream()
                .filter(flag -> !flag.matches("(?is)[^=]*=[^=]*(image|tag|version)[^=]*=.*"))
                .forEach(bearing::add);
        bearing.removeIf(Objects::isNull);
        return JsonText.write(bearing);
    }

    /**
     * Reports the release as unread.
     *
     * @param more what else tells it from another release, without the chart's version
     */
    void unread(Output output, String because, Object more) {
        String bearing = bearing();
        boolean hinted = RouteHints.in(bearing) || RouteHints.in(JsonText.write(more));
        List<Object> material =
                List.of(Objects.requireNonNull(JsonText.parse(bearing).value()), more);
        if (output.inputs.stream().anyMatch(file -> file.contains("templates/"))) {
            output.inputs.removeIf(file -> file.matches(".*(values[^/]*\\.ya?ml|Chart\\.lock|\\.md)"));
            output.failed(because, material, hinted);
        } else {
            output.unread(because, material, hinted);
        }
    }
}
