package dev.serai.manifests;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The charts and kustomizations of a folder, for tracing what was rendered from them. It is searched on first use. */
public final class Repository {
    private static final int MOST_FOLDERS = 50_000;

    private final NamedPath top;
    private final Map<String, List<NamedPath>> charts = new HashMap<>();
    private final List<Kustomization> kustomizations = new ArrayList<>();
    private boolean searched;

    Repository(NamedPath top) {
        this.top = top;
    }

    /** A file's path from the top of its work tree, as CI systems want it. Empty if there is no such file. */
    public static Optional<String> pathOf(String file) {
        Path absolute = Path.of(file).toAbsolutePath().normalize();
        // A file of a submodule is named as the repository that is being checked has it.
        Optional<Path> outer = around(Path.of("")).filter(absolute::startsWith);
        return Optional.of(outer.or(() -> around(absolute))
                        .map(top -> top.relativize(absolute).toString())
                        .orElse(file))
                .filter(path -> Files.isRegularFile(absolute))
                .map(path -> path.replace(File.separatorChar, '/'));
    }

    /** The top of the git work tree that holds a path, which need not exist. */
    static Optional<Path> around(Path path) {
        Path folder = path.toAbsolutePath().normalize();
        while (folder != null && !Files.exists(folder.resolve(".git"))) {
            folder = folder.getParent();
        }
        return Optional.ofNullable(folder);
    }

    /** @param source as Helm gives it: the chart's name, which need not be its folder's, and a path in the chart */
    Optional<NamedPath> template(String source) {
        search();
        // A subchart is named below its parent, and may be kept anywhere.
        for (String rest = source;
                rest.contains("/");
                rest = rest.substring(rest.indexOf("/charts/") + "/charts/".length())) {
            String[] parts = rest.split("/", 2);
            List<NamedPath> found = charts.getOrDefault(parts[0], List.of()).stream()
                    .map(chart -> chart.resolve(parts[1]))
                    .filter(file -> file.isFile() && file.actual().startsWith(top.actual()))
                    .toList();
            if (found.size() == 1) {
                return Optional.of(found.get(0));
            }
            if (!rest.contains("/charts/")) {
                break;
            }
        }
        return Optional.empty();
    }

    /** Those from which a relative path leads to a file. */
    List<Kustomization> reaching(String path) {
        search();
        return kustomizations.stream()
                .filter(each -> each.folder().resolve(path).isFile())
                .toList();
    }

    private void search() {
        Deque<NamedPath> pending = new ArrayDeque<>(searched ? List.of() : List.of(top));
        searched = true;
        for (int seen = 0; !pending.isEmpty() && seen < MOST_FOLDERS; seen++) {
            NamedPath folder = pending.remove();
            Kustomization.in(folder).ifPresent(kustomizations::add);
            for (Document chart : folder.resolve("Chart.yaml").documents()) {
                if (chart.json().isObject() && chart.json().get("name").value() instanceof String name) {
                    charts.computeIfAbsent(name, key -> new ArrayList<>()).add(folder);
                }
            }
            subfolders(folder.actual()).forEach(name -> pending.add(folder.resolve(name)));
        }
    }

    private static List<String> subfolders(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                    .map(entry -> entry.getFileName().toString())
                    .filter(name -> !name.startsWith(".") && !name.equals("node_modules"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }
}
