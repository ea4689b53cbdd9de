package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.KnownKinds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** {@code helm template}, with no cluster, plugin or credential. */
public final class Helm {
    /** A chart that asks for one of these and is not told of it writes no route, or an old one. */
    private static final List<String> APIS = KnownKinds.all().stream()
            .filter(info ->
                    !KnownKinds.isBuiltIn(info.kind()) && !info.kind().group().isEmpty()
                            || info.kind().name().startsWith("Ingress"))
            .map(info -> info.kind().group() + "/" + info.version() + "/"
                    + info.kind().name())
            .toList();

    private final Scratch scratch;
    private final RenderCache cache;
    private final Memo<String, Path> written = new Memo<>();

    /**
     * @param values the texts of values files, from weak to strong
     * @param flags such as {@code --set=a=b}
     * @param apis {@code group/version/Kind} of what the cluster is seen to serve
     */
    public record Release(
            String name, String namespace, List<String> values, List<String> flags, Collection<String> apis) {}

    public Helm(Scratch scratch, RenderCache cache) {
        this.scratch = scratch;
        this.cache = cache;
    }

    static Program program() {
        return Program.find("helm")
                .orElseThrow(
                        () -> new CannotRunException(
                                "A chart needs helm, which is not on the PATH; install it, as https://helm.sh/docs/intro/install tells."));
    }

    /** The flag that tells helm of Gateway API, the policies that Serai knows, and those others. */
    static String apiVersions(Stream<String> others) {
        return "--api-versions="
                + String.join(
                        ",",
                        Stream.concat(APIS.stream(), others)
                                .flatMap(api -> Stream.of(api, api.substring(0, api.lastIndexOf('/'))))
                                .distinct()
                                .sorted()
                                .toList());
    }

    /** @throws RenderException if helm fails */
    public String template(Chart chart, Release release) {
        Program helm = program();
        List<String> arguments = new ArrayList<>(List.of(
                "template",
                "--include-crds",
                "--skip-tests",
                "--skip-schema-validation",
                "--namespace=" + release.namespace));
        // Only those that can matter, so that a new kind elsewhere does not render every chart again.
        arguments.add(apiVersions(
                release.apis.stream().filter(api -> chart.mayMention(api.substring(0, api.indexOf('/'))))));
        Bundle values = new Bundle();
        for (String text : release.values) {
            arguments.add("--values=" + values.files().size() + ".yaml");
            values.put(values.files().size() + ".yaml", text);
        }
        arguments.addAll(release.flags);
        arguments.addAll(List.of("--", release.name, "../" + chart.digest()));
        return cache.get(helm, List.of(arguments, values.digest()), key -> {
            written.get(chart.digest(), () -> scratch.write(chart.digest(), chart.bundle()));
            Path folder = scratch.write(key, values);
            Program.Run run = helm.isolated(folder).run("helm's output", folder, arguments);
            if (run.complaint().contains("unknown flag: --skip-schema-validation")) {
                throw new CannotRunException("This helm is older than 3.16; install a later one.");
            } else if (!run.succeeded()) {
                throw new RenderException("helm cannot render it ("
                        + run.complaint().replace(" Use --debug flag to render out invalid YAML", "") + ")");
            }
            return run.text();
        });
    }
}
