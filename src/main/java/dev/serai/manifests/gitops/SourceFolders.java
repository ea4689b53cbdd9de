package dev.serai.manifests.gitops;

import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where in a repository a Kustomization, an Application or a set of them points. */
final class SourceFolders {
    private SourceFolders() {}

    /** The folders that an object deploys from, as far as they can be told without rendering. */
    static Stream<String> of(Deployed object) {
        return places(object).stream().map(Map.Entry::getValue);
    }

    /** Each folder with the address of its repository, which is empty for Flux. */
    static List<Map.Entry<String, String>> places(Deployed object) {
        List<Map.Entry<String, String>> places = new ArrayList<>();
        try {
            if (object.ref().kind().equals(FluxKustomization.KIND)) {
                places.add(Map.entry(
                        "", SourceTree.resolve("", object.spec().get("path").text())));
            } else {
                addPlaces(object.spec(), "", places);
            }
            return places;
        } catch (RenderException | MalformedException reportedWhenItIsRendered) {
            return places;
        }
    }

    private static void addPlaces(Json part, String above, List<Map.Entry<String, String>> places) {
        if (part.isList()) {
            part.items().forEach(item -> addPlaces(item, above, places));
        } else if (part.isObject()) {
            String url = Side.address(part.get("repoURL").text(above));
            if (!url.isEmpty()
                    && !part.get("exclude").exists()
                    && part.get("path").value() instanceof String path) {
                (path.matches("[./]*") ? Optional.of("") : ArgoApplicationSet.fixedFolder(path))
                        .ifPresent(folder -> places.add(Map.entry(url, folder)));
            }
            for (String key : List.of(
                    "source",
                    "sources",
                    "template",
                    "spec",
                    "generators",
                    "matrix",
                    "merge",
                    "git",
                    "directories",
                    "files")) {
                addPlaces(part.get(key), url, places);
            }
            // A source that only lends its files names no folder, but those who use it do.
            for (Json source : part.get("sources").items()) {
                for (Json lender : part.get("sources").items()) {
                    String prefix = "$" + lender.get("ref").text() + "/";
                    source.get("helm", "valueFiles").texts().stream()
                            .filter(file -> file.startsWith(prefix))
                            .flatMap(file ->
                                    ArgoApplicationSet.fixedFolder(SourceTree.folderOf(file.substring(prefix.length())))
                                            .stream())
                            .forEach(folder -> places.add(
                                    Map.entry(Side.address(lender.get("repoURL").text()), folder)));
                }
            }
        }
    }
}
