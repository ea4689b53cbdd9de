package dev.serai.manifests.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.manifests.Folders;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Ref;
import dev.serai.resource.Unread;
import dev.serai.testing.Installed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A repository that a test writes. {@link #commit} keeps a copy as the base. */
final class Repo {
    static final String ROUTE =
            "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: %s}, spec: {hostnames: [a]}}\n";

    final Path folder;
    boolean offline = true;
    final Map<String, Path> localCharts = new HashMap<>();
    private final Path home;

    Repo(Path home) {
        Installed.require("kustomize");
        Installed.require("helm");
        this.home = home;
        this.folder = home.resolve("change");
    }

    /** A copy of {@code examples/flux}. */
    static Repo flux(Path home) {
        Repo repo = new Repo(home);
        copy(Path.of("examples/flux"), repo.folder);
        return repo;
    }

    static void copy(Path from, Path to) {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Repo write(String path, String text) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Repo edit(String path, String from, String to) {
        try {
            String text = Files.readString(folder.resolve(path));
            assertThat(text).contains(from);
            return write(path, text.replace(from, to));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Repo commit() {
        Folders.delete(home.resolve("base"));
        copy(folder, home.resolve("base"));
        return this;
    }

    GitOpsRepository repository() {
        return new GitOpsRepository(folder, "", localCharts, offline, home.resolve("cache"), builds -> {});
    }

    Manifests read() {
        return repository().readOne().change();
    }

    List<ClusterChange> compare() {
        return repository().compare(home.resolve("base"));
    }

    /** Whether the change brings or edits something that may route and is not read. */
    boolean editsUnread() {
        ClusterChange cluster = compare().get(0);
        return cluster.change().unread().stream()
                .filter(Unread::mayRoute)
                .anyMatch(now -> cluster.base().orElseThrow().unread().stream()
                        .noneMatch(was -> was.identity().equals(now.identity())
                                && was.digest().equals(now.digest())));
    }

    /** Such as {@code apps/wiki}. */
    static List<String> names(Manifests manifests, String kind) {
        return manifests.all().stream()
                .map(Manifest::ref)
                .filter(ref -> ref.kind().name().equals(kind))
                .map(Ref::qualifiedName)
                .toList();
    }

    static Manifest only(Manifests manifests, String kind) {
        assertThat(names(manifests, kind))
                .as("%s, with %s", kind, manifests.unread())
                .hasSize(1);
        return manifests.all().stream()
                .filter(each -> each.ref().kind().name().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    static List<String> hosts(Manifests manifests) {
        return only(manifests, "HTTPRoute").json().get("spec", "hostnames").texts();
    }
}
