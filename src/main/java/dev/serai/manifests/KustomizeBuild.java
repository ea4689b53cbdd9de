package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code -k}: {@code kustomize build}, or else {@code kubectl kustomize}. */
final class KustomizeBuild extends Rendering {
    KustomizeBuild(Path folder, List<String> flags, boolean offline) {
        super(folder, flags, offline);
    }

    @Override
    boolean isIn(Tree tree) throws IOException {
        return Kustomization.in(tree.place(folder)).isPresent();
    }

    @Override
    ManifestFile read(Tree tree, String namespace) throws IOException {
        Kustomization root = root(tree);
        Program program = Kustomize.program();
        if (offline && root.tree().stream().anyMatch(Kustomization::fetches)) {
            throw new CannotRunException(
                    Text.line(
                            folder
                                    + " has remote resources or charts; leave out --offline, or use --repo, which goes on without them."));
        }
        // Only a kustomization can ask for origins, so one in a temporary folder includes the user's.
        try (Scratch scratch = Scratch.create("kustomize")) {
            Path wrapper = scratch.path();
            String target = wrapper.relativize(root.folder().actual()).toString();
            Files.writeString(
                    wrapper.resolve("kustomization.yaml"),
                    JsonText.write(
                            Map.of("resources", List.of(target), "buildMetadata", List.of("originAnnotations"))));
            Input output =
                    output(program, tree, List.of(Kustomize.verb(program), wrapper.toString()), Kustomize::cause);
            return ManifestFile.read(
                    output,
                    new Origins(output, true, new Repository(root.folder()), new KustomizeOrigins(root, wrapper)));
        }
    }

    @Override
    List<Path> sources() throws IOException {
        return root(Tree.WORKING).tree().stream()
                .map(each -> each.folder().actual())
                .toList();
    }

    private Kustomization root(Tree tree) throws IOException {
        return Kustomization.in(tree.place(folder).real())
                .orElseThrow(() -> new CannotRunException(Text.line(
                        folder + " is no folder with a kustomization.yaml; give -k one, or give -f plain manifests.")));
    }
}
