package dev.serai.manifests.gitops;

import dev.serai.manifests.Bundle;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.RenderedText;
import dev.serai.manifests.Source;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import dev.serai.resource.Unread;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one Kustomization, release or Application gives: objects, and what of it could not be read. One thread fills it. */
final class Output {
    final Deployed by;
    final List<Deployed> objects = new ArrayList<>();
    final List<Unread> unread = new ArrayList<>();
    final Set<String> inputs = new TreeSet<>();
    /** For objects that name none. */
    String namespace = "default";
    /** The namespace that all its objects go to, if that is known. */
    String only = "";

    String cluster;
    private final SourceTree tree;

    Output(Deployed by, SourceTree tree) {
        this.by = by;
        this.tree = tree;
        this.cluster = by.cluster();
    }

    /** The objects of a file as it stands. */
    void addFile(String file) {
        inputs.add(file);
        try {
            String text = tree.text(file);
            if (Sops.hidesAll(text)) {
                unreadFile(
                        file,
                        "it is encrypted whole",
                        text,
                        !file.toLowerCase(Locale.ROOT).contains("secret"));
            } else {
                read(tree.shown(file), file, text, Sops::hide).forEach(manifest -> add(manifest, file));
            }
        } catch (RenderException e) {
            unreadFile(file, String.valueOf(e.getMessage()), "", true);
        }
    }

    /** What a chart gave. A finding on it stands on the value that gave the field, if there is just one such. */
    void addRelease(String text, UnaryOperator<String> edit) {
        for (Manifest manifest : read("helm's output", null, text, edit)) {
            add(manifest.tracedBy(field -> inRelease(manifest, field)), by.file());
        }
    }

    /**
     * @param file to hold a fault against; null for what brings it
     * @return those that can be read
     */
    List<Manifest> read(String name, @Nullable String file, String text, UnaryOperator<String> edit) {
        RenderedText read = RenderedText.read(name, text, edit);
        for (RenderedText.Broken broken : read.broken()) {
            if (file == null) {
                unread(
                        broken.because(),
                        broken.text().replaceAll("(?m)^ *(helm\\.sh/chart|\\S*version):.*", ""),
                        RouteHints.in(broken.text()));
            } else {
                unreadFile(file, broken.because(), broken.text(), RouteHints.in(broken.text()));
            }
        }
        return read.manifests();
    }

    void add(Manifest manifest, String file) {
        objects.add(new Deployed(
                manifest.ref().namespace().isEmpty() ? manifest.in(namespace) : manifest, file, cluster, by, inputs));
    }

    /** @param material all that went into it, as JSON */
    void unread(String because, Object material, boolean mayRoute) {
        boolean declared = !by.isAssumed();
        Source source = declared ? by.manifest().source() : new Source(tree.shown(by.file()), 1);
        unread.add(new Unread(
                source.file(),
                source.line(),
                declared ? by.ref() : null,
                Text.line(because),
                JsonText.digest(material),
                only,
                mayRoute));
    }

    void unreadFile(String file, String because, Object material, boolean mayRoute) {
        unreadIn(only, file, because, material, mayRoute);
    }

    void unreadIn(String target, String file, String because, Object material, boolean mayRoute) {
        unread.add(
                new Unread(tree.shown(file), 1, null, Text.line(because), JsonText.digest(material), target, mayRoute));
    }

    /** Of a folder that only another program could render: any edit in it counts. */
    void unreadFolder(String folder, String because, Object more) {
        List<String> files = tree.isFolder(folder) ? tree.below(folder) : List.of();
        inputs.addAll(files);
        failed(because, more, files.isEmpty());
    }

    /** Of a build that gave nothing: any edit of its inputs counts, but for that of an image or a version. */
    void failed(String because, Object more, boolean mayRoute) {
        Bundle read = new Bundle();
        boolean hinted = mayRoute;
        for (String file : inputs) {
            String text = readable(file);
            hinted |= RouteHints.in(text);
            read.put(file, text.replaceAll("(?m)^[ -]*(image|tag|newTag|digest|version|appVersion):.*", ""));
        }
        unread(because, List.of(read.digest(), more), hinted);
    }

    private String readable(String file) {
        try {
            return tree.text(file);
        } catch (RenderException e) {
            return "";
        }
    }

    private Source inRelease(Manifest manifest, String field) {
        List<String> places = new ArrayList<>();
        Json value = manifest.field(field);
        if (value.exists() && !value.isObject() && !value.isList()) {
            find(by.spec(), value, places);
        }
        return by.manifest().source(places.size() == 1 ? places.get(0) : "");
    }

    private static void find(Json part, Json value, List<String> places) {
        if (part.equals(value) && part.path().contains(".values")) {
            places.add(part.path());
        } else if (part.isObject() || part.isList()) {
            (part.isList() ? part.items() : part.fields().values()).forEach(child -> find(child, value, places));
        }
    }
}
