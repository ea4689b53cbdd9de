package dev.serai.resource;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.Generated;
import dev.serai.testing.TestCluster;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.Namespaced;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The built-in kinds are fabric8's. They are written out, since loading its model would slow every start. */
class BuiltInKindsIT {
    @Test
    void theTableHasEveryStableKindOfTheModel() throws IOException {
        Map<String, String> rows = new TreeMap<>();
        ServiceLoader.load(KubernetesResource.class).stream()
                .map(ServiceLoader.Provider::type)
                .filter(type -> HasMetadata.class.isAssignableFrom(type)
                        && type.getName().startsWith("io.fabric8.kubernetes.api.model."))
                .filter(type -> String.valueOf(HasMetadata.getVersion(type)).matches("v\\d+"))
                .filter(type ->
                        String.valueOf(HasMetadata.getGroup(type)).matches("[a-z]*|(?!gateway\\.).*\\.k8s\\.io"))
                .sorted(Comparator.comparing(HasMetadata::getVersion))
                .forEach(type -> {
                    String kind = new Kind(HasMetadata.getKind(type), HasMetadata.getGroup(type)).toString();
                    boolean status = Stream.of(type.getMethods())
                            .anyMatch(method -> method.getName().equals("getStatus"));
                    rows.put(
                            kind,
                            String.join(
                                    " ",
                                    kind,
                                    "builtin",
                                    HasMetadata.getVersion(type),
                                    HasMetadata.getPlural(type),
                                    Namespaced.class.isAssignableFrom(type) ? "Namespaced" : "Cluster",
                                    status ? "yes" : "no",
                                    "-"));
                });

        Generated.assertCurrent(
                Path.of("src/generated/resources/dev/serai/resource/built-in-kinds.txt"),
                "# Written by BuiltInKindsIT from fabric8's model, in the columns of kinds.txt.\n"
                        + String.join("\n", rows.values()) + "\n");
    }

    @Test
    void itAgreesWithAServerOnAllThatTheServerStores() {
        List<String> stored = TestCluster.shared()
                .kubectl("api-resources", "--verbs=watch", "--no-headers")
                .lines()
                .map(line -> List.of(line.split(" +")))
                .map(cells -> cells.get(0) + " " + String.join(" ", cells.subList(cells.size() - 3, cells.size())))
                .filter(row -> row.matches("\\S+ (([a-z]+|(?!gateway\\.)\\S+\\.k8s\\.io)/)?v\\d+ .*"))
                // The aggregator's kind is not in the model.
                .filter(row -> !row.startsWith("apiservices "))
                .toList();

        assertThat(stored)
                .hasSizeGreaterThan(40)
                .isSubsetOf(KnownKinds.all().stream()
                        .map(info -> String.join(
                                " ",
                                info.plural(),
                                info.apiVersion(),
                                "" + info.namespaced(),
                                info.kind().name()))
                        .toList());
    }
}
