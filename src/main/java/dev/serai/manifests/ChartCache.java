package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Charts that helm has pulled. One with a version or a digest is pulled once; a range again in each run that is online. */
public final class ChartCache {
    /** Marks a registry that speaks no TLS. */
    public static final String PLAIN_OCI = "oci+http://";

    private static final Pattern EXACT = Pattern.compile("v?\\d+\\.\\d+\\.\\d+([-+][\\w.+-]*)?|sha256:\\p{XDigit}+");

    private final Path folder;
    private final Fetching fetching;
    private final Memo<String, SourceTree> pulled = new Memo<>();

    /** @param cache Serai's own folder of things that can be had again */
    public ChartCache(Path cache, Fetching fetching) {
        this.folder = cache.resolve("charts").toAbsolutePath();
        this.fetching = fetching;
    }

    /** {@code serai} in the user's cache. */
    public static Path usual() {
        String named = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        return (named.isEmpty()
                        ? Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".cache")
                        : Path.of(named))
                .resolve("serai");
    }

    static boolean isExact(String version) {
        return EXACT.matcher(version).matches();
    }

    SourceTree pull(String name, String repository, String version) {
        String url = repository.replaceFirst("/+$", "");
        if (!name.matches("\\w[\\w./-]*") || !url.matches("(https?|oci|oci\\+http)://\\S+")) {
            throw new RenderException("the chart " + Text.quote(name)
                    + " has no https or oci URL in the repository; name a folder for it with --local-chart");
        }
        fetching.note(url);
        String key = SourceTree.nameOf(name) + "-" + JsonText.digest(List.of(url, name, version));
        return pulled.get(key, () -> {
            Path kept = folder.resolve(key);
            if (!Files.isDirectory(kept) || !isExact(version) && !fetching.isOffline()) {
                if (fetching.isOffline()) {
                    throw new RenderException(
                            "the chart " + name
                                    + " is not in the cache; run without --offline, or name a folder for it with --local-chart");
                }
                download(url, arguments(name, url, version), kept);
            }
            return new SourceTree(Path.of(name), kept);
        });
    }

    private static List<String> arguments(String name, String url, String version) {
        List<String> arguments = new ArrayList<>(List.of("pull", "--untar"));
        boolean digest = version.startsWith("sha256:");
        // A tag that is no version, such as latest, is part of the reference.
        boolean tag = url.startsWith("oci") && version.matches("(?!v\\d|x$)[A-Za-z][\\w.-]*");
        if (!digest && !tag && !version.isEmpty()) {
            arguments.add("--version=" + version);
        }
        if (url.startsWith(PLAIN_OCI)) {
            arguments.add("--plain-http");
        }
        arguments.addAll(
                url.startsWith("oci")
                        ? List.of(url.replace(PLAIN_OCI, "oci://") + "/" + name
                                + (digest ? "@" + version : tag ? ":" + version : ""))
                        : List.of("--repo=" + url, name));
        return arguments;
    }

    // Unpacked beside its place and then moved, so that another Serai never sees half a chart.
    private void download(String url, List<String> arguments, Path kept) throws IOException {
        Path draft;
        try {
            draft = Files.createTempDirectory(Files.createDirectories(folder), "pulling-");
        } catch (IOException e) {
            throw new CannotRunException(
                    Text.line("Cannot keep charts in " + folder
                            + "; make it writable, or name another cache in XDG_CACHE_HOME."),
                    e);
        }
        try {
            Path unpacked = Files.createDirectory(draft.resolve("chart"));
            Program.Run run = fetching.asking(url, Helm.program(), Files.createDirectory(draft.resolve("home")))
                    .run("helm", unpacked, arguments);
            if (!run.succeeded()) {
                throw new RenderException("helm cannot pull its chart (" + run.complaint() + ")");
            }
            try (Stream<Path> entries = Files.list(unpacked)) {
                Path chart = entries.filter(entry -> Files.exists(entry.resolve("Chart.yaml")))
                        .findFirst()
                        .orElseThrow(() -> new RenderException("what helm pulled is no chart"));
                kept.toFile().renameTo(draft.resolve("old").toFile());
                if (!chart.toFile().renameTo(kept.toFile()) && !Files.isDirectory(kept)) {
                    throw new IOException("cannot move a chart to " + kept);
                }
            }
        } finally {
            Folders.delete(draft);
        }
    }
}
