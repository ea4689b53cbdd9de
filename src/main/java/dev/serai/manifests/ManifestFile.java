package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.resource.Unread;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one file. A file in a folder that holds nothing like one is skipped with a note. Anything that looks
 * like a damaged object is an error, since skipping it would pass what the cluster refuses.
 */
final class ManifestFile {
    private static final Pattern KUSTOMIZATION = Pattern.compile("(?i)kustomization\\.ya?ml");
    private static final List<String> TELLING = List.of("apiVersion", "kind", "metadata", "spec");

    private final List<Manifest> manifests = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Document> strangers = new ArrayList<>();
    private List<Unread> unread = List.of();
    private boolean skipped;

    private ManifestFile() {}

    /** @param origins null for text that cannot have been rendered */
    static ManifestFile read(Input input, @Nullable Origins origins) {
        ManifestFile file = new ManifestFile();
        Path path = Path.of(input.name());
        String name = String.valueOf(path.getFileName());
        String folder = Objects.toString(path.getParent(), ".");
        if (KUSTOMIZATION.matcher(name).matches()) {
            file.skip(input, "it is a kustomization; use -k " + folder);
            return file;
        }
        for (Composer.Parsed parsed : Syntax.parse(input)) {
            List<Document> items = new ArrayList<>(parsed.items());
            items.replaceAll(item -> item.from(origins));
            file.add(parsed.root().from(origins), items);
        }
        if (file.strangers.isEmpty()) {
            return file;
        }
        if (!input.found() || !file.manifests.isEmpty()) {
            throw file.strangers
                    .get(0)
                    .source()
                    .refuse(
                            "this is not a Kubernetes object; give it an apiVersion, a kind and a metadata.name, or remove it");
        }
        file.skip(
                input,
                name.equals("Chart.yaml")
                        ? "it is a Helm chart; use --chart " + folder
                        : "it holds no Kubernetes object");
        return file;
    }

    static ManifestFile of(Manifests rendered) {
        ManifestFile file = new ManifestFile();
        file.manifests.addAll(rendered.all());
        file.unread = rendered.unread();
        List<String> routing = file.unread.stream()
                .filter(Unread::mayRoute)
                .map(Unread::identity)
                .toList();
        if (!routing.isEmpty()) {
            file.notes.add(Text.line("Routes or policies may be missing: could not read " + routing.get(0)
                    + (routing.size() > 1 ? " and " + (routing.size() - 1) + " more" : "")
                    + "; `serai check` says why."));
        }
        return file;
    }

    List<Unread> unread() {
        return unread;
    }

    /** Those of a part of a file that stands below that many lines, whatever else it holds. */
    static List<Manifest> objects(Input input, int above) {
        ManifestFile file = new ManifestFile();
        for (Composer.Parsed parsed : Syntax.parse(input)) {
            file.add(
                    parsed.root().below(above),
                    parsed.items().stream().map(item -> item.below(above)).toList());
        }
        return file.manifests;
    }

    /** In the namespaces that they name, if any. */
    List<Manifest> manifests() {
        return manifests;
    }

    List<String> notes() {
        return notes;
    }

    /** Whether all of it was left out, which its one note says. */
    boolean isSkipped() {
        return skipped;
    }

    private void skip(Input input, String why) {
        skipped = true;
        if (!input.found()) {
            throw new CannotRunException(Text.line("Cannot use " + input.name() + ": " + why));
        }
        notes.clear();
        notes.add(Text.line("Skipped " + input.name() + ": " + why));
    }

    private void add(Document document, List<Document> items) {
        Json root = document.json();
        boolean list = root.isObject()
                && root.get("kind").value() instanceof String kind
                && kind.endsWith("List")
                && (root.get("items").exists() || kind.equals("List"));
        if (!list && !items.isEmpty() && resemblesObject(root)) {
            throw document.source("items").refuse("kubectl takes anything with items for a list; use kind: List");
        } else if (!list) {
            add(document, root, Json.ABSENT);
        } else if (root.get("items").exists()
                && !List.of().equals(root.get("items").value())) {
            throw document.source("items").refuse("items must be a list of objects; correct it");
        } else {
            items.forEach(item -> add(item, item.json(), root));
        }
    }

    private void add(Document document, Json object, Json list) {
        if (!list.exists() && !resemblesObject(object)) {
            strangers.add(document);
            return;
        }
        try {
            // The API server leaves the type out of the items of a list such as ServiceList.
            String kind = required(
                    object.get("kind"), list.exists() ? list.get("kind").text().replaceFirst("List$", "") : "");
            String apiVersion = required(
                    object.get("apiVersion"),
                    object.get("kind").exists() ? "" : list.get("apiVersion").text());
            Kind type = new Kind(kind, apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))));
            Json metadata = object.get("metadata");
            if (object.get("items").isList() && kind.endsWith("List")) {
                throw object.get("items").malformed("must not be a list within a list");
            } else if (!metadata.exists()
                    && !object.get("spec").exists()
                    && KnownKinds.describe(type).isEmpty()) {
                notes.add(Text.line("Skipped " + document.source() + ": this " + kind + " has no metadata"));
            } else if (metadata.get("generateName").exists()
                    && !metadata.get("name").exists()) {
                notes.add(Text.line("Skipped " + document.source() + ": this " + kind + " has no name yet"));
            } else {
                checkTypes(new Metadata(metadata));
                Ref ref = new Ref(type, metadata.get("namespace").text(), required(metadata.get("name"), ""));
                manifests.add(new Manifest(ref, apiVersion, document));
            }
        } catch (MalformedException e) {
            boolean quotable = e.getMessage() != null && e.getMessage().contains("must be a string, but is a ");
            throw document.source(e.path()).refuse(e.getMessage() + (quotable ? "; quote it" : "; correct it"));
        }
    }

    // One of these keys alone is common in other files: Chart.yaml has an apiVersion, and values.yaml may have a kind.
    private static boolean resemblesObject(Json value) {
        int keys = 0;
        for (String key : value.isObject() ? TELLING : List.<String>of()) {
            keys += value.get(key).exists() ? 1 : 0;
        }
        return keys > 1;
    }

    private static String required(Json field, String inherited) {
        String text = field.text(inherited);
        if (text.isEmpty()) {
            throw field.malformed("is missing");
        }
        return text;
    }

    private static void checkTypes(Metadata metadata) {
        metadata.labels();
        metadata.finalizers();
        metadata.generation();
        metadata.created();
        metadata.json().get("annotations").textFields();
        metadata.json().get("uid").text();
        metadata.json()
                .get("ownerReferences")
                .items()
                .forEach(owner -> owner.get("uid").text());
    }
}
