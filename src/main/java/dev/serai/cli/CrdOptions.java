package dev.serai.cli;

import dev.serai.manifests.ManifestPaths;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** For commands that must know a kind's plural and scope without a cluster. */
final class CrdOptions {
    @Option(names = "--crds", paramLabel = "PATH", description = "The CRDs of kinds that Serai does not know.")
    private List<String> crds = new ArrayList<>();

    Function<Kind, Optional<KindInfo>> kinds() {
        Map<Kind, KindInfo> given = new HashMap<>();
        if (!crds.isEmpty()) {
            new ManifestPaths(crds, System.in, "default")
                    .read(KnownKinds::describe).all().stream()
                            .filter(manifest -> manifest.ref().kind().equals(Kind.CRD))
                            .flatMap(crd -> KindInfo.of(crd.json()).stream())
                            .forEach(info -> given.put(info.kind(), info));
        }
        return kind -> Optional.ofNullable(given.get(kind)).or(() -> KnownKinds.describe(kind));
    }
}
