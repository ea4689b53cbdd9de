package dev.serai.testing;

import dev.serai.resource.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.provider.Arguments;

/** The cases in {@code src/test/resources/cases}. A file is named for a behaviour, and each document is one case. */
public final class CaseFiles {
    private CaseFiles() {}

    public static List<Named<Json>> in(String folder) throws IOException {
        List<Named<Json>> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases", folder))) {
            for (Path file : files.sorted().toList()) {
                String behaviour = file.getFileName().toString().replace(".yaml", "");
                Documents.parse(Files.readString(file)).forEach(each -> cases.add(Named.of(behaviour, each)));
            }
        }
        return cases;
    }

    /** For each change of each case: its name, the case's base, and the change. */
    public static Stream<Arguments> changesIn(String folder) throws IOException {
        return in(folder).stream()
                .flatMap(file -> file.getPayload().get("changes").fields().entrySet().stream()
                        .map(change -> Arguments.of(
                                file.getName() + ": " + change.getKey(),
                                file.getPayload().get("base"),
                                change.getValue())));
    }
}
