package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code -k}: {@code kustomize build}, or else {@code kubectl kustomize}. */
final class KustomizeBuild extends Rendering {
    KustomizeBuild(Path folder, List<String> flags) {
        super(folder, flags);
    }

    @Override
    boolean isIn(Tree tree) throws IOException {
        return Kustomization.in(tree.place(folder)).isPresent();
    }

    @Override
    ManifestFile read(Tree tree, String namespace) throws IOException {
        Kustomization root = root(tree);
        Optional<Program> kustomize = Program.find("kustomize");
        Program program = kustomize
                .or(() -> Program.find("kubectl"))
                .orElseThrow(() -> new CannotRunException(
                        "-k needs kustomize or kubectl, and neither is on the PATH; install one of them."));
        // Only a kustomization can ask for origins, so one in a temporary folder includes the user's.
        try (Scratch scratch = Scratch.create("kustomize")) {
            Path wrapper = scratch.path();
            String target = wrapper.relativize(root.folder().actual()).toString();
            Files.writeString(
                    wrapper.resolve("kustomization.yaml"),
                    JsonText.write(
                            Map.of("resources", List.of(target), "buildMetadata", List.of("originAnnotations"))));
            Input output = output(
                    program,
                    tree,
                    List.of(kustomize.isPresent() ? "build" : "kustomize", wrapper.toString()),
                    KustomizeBuild::cause);
            return ManifestFile.read(
                    output,
                    new Origins(output, true, new Repository(root.folder()), new KustomizeOrigins(root, wrapper)));
        }
    }

    // For each folder on the way, the wrapper's too, kustomize first says that it is no file.
    private static String cause(String complaint) {
        return complaint.replaceFirst("^.*must resolve to a file'?: ", "");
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
