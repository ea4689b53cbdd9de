package dev.serai.manifests.gitops;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.Source;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.resource.Unread;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The objects that have reached one cluster so far, which later builds draw on. It changes only between rounds. */
final class Inventory {
    final Map<Ref, Deployed> objects = new LinkedHashMap<>();
    final List<Unread> unread = new ArrayList<>();

    /** By the identity of what is unread, the files that went into it. */
    final Map<String, Set<String>> unreadInputs = new HashMap<>();

    Optional<Deployed> find(Ref ref) {
        return Optional.ofNullable(objects.get(ref));
    }

    void add(Deployed object) {
        Deployed first = objects.putIfAbsent(object.ref(), object);
        if (first != null
                && RouteHints.isRouting(object.ref().kind())
                && !first.spec().equals(object.spec())) {
            Source source = object.manifest().source();
            unread.add(new Unread(
                    source.file(),
                    source.line(),
                    object.ref(),
                    Text.line("it is also deployed from "
                            + first.manifest().source().file() + ", with another spec, and either may win"),
                    JsonText.digest(Stream.of(first, object)
                            .map(each -> JsonText.digest(each.spec().value()))
                            .sorted()
                            .toList()),
                    object.ref().namespace(),
                    true));
        }
    }

    /** The entries of a ConfigMap or a Secret; empty if it is in no file. The object's file becomes an input. */
    Optional<Map<String, String>> data(Ref ref, Output reader) {
        return find(ref).map(object -> {
            reader.inputs.add(object.file());
            // A generated one is made of the files beside its kustomization.
            String folder = SourceTree.folderOf(object.file());
            if (SourceTree.nameOf(object.file()).startsWith("kustomization.")) {
                object.inputs().stream()
                        .filter(file -> SourceTree.isWithin(file, folder))
                        .forEach(reader.inputs::add);
            }
            return data(object.manifest());
        });
    }

    static Map<String, String> data(Manifest manifest) {
        Map<String, String> data = new LinkedHashMap<>();
        Json json = manifest.json();
        boolean secret = manifest.ref().kind().equals(Kind.SECRET);
        json.get("data").fields().forEach((key, value) -> data.put(key, secret ? decoded(text(value)) : text(value)));
        json.get("stringData").fields().forEach((key, value) -> data.put(key, text(value)));
        data.replaceAll((key, text) -> Sops.hide(text));
        return data;
    }

    private static String text(Json value) {
        return Objects.toString(value.value(), "");
    }

    private static String decoded(String text) {
        try {
            return new String(Base64.getDecoder().decode(text.replaceAll("\\s", "")), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException placeholder) {
            return text;
        }
    }
}
