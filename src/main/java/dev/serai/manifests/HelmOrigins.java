package dev.serai.manifests;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the template, and its line, that gave a line of Helm's output. The text is searched on first use. */
final class HelmOrigins {
    private static final String COMMENT = "# Source: ";
    /** Matching lines takes time that grows with the product of the two lengths. */
    private static final int MOST_LINES = 3000;

    private final Input input;
    private final Repository repository;
    private final Map<NamedPath, List<TextBlock>> templates = new HashMap<>();
    private @Nullable NavigableMap<Integer, Section> sections;

    /** One document, from the line after its comment. */
    private record Section(String source, List<String> lines) {}

    HelmOrigins(Input input, Repository repository) {
        this.input = input;
        this.repository = repository;
    }

    /** @param vanishes whether the input is no file that a user could open, so that even a template's name says more */
    Optional<Source> find(int line, boolean vanishes) {
        if (sections == null) {
            sections = sections(input);
        }
        Map.Entry<Integer, Section> above = sections.floorEntry(line);
        if (above == null || line >= above.getKey() + above.getValue().lines.size()) {
            return Optional.empty();
        }
        Section section = above.getValue();
        List<String> lines = section.lines.subList(0, Math.min(MOST_LINES, section.lines.size()));
        return repository
                .template(section.source)
                .map(file -> file.line(TextBlock.documents(lines, above.getKey(), false).stream()
                        .mapToInt(document -> document.origin(
                                        line, templates.computeIfAbsent(file, HelmOrigins::template))
                                .orElse(1))
                        .findFirst()
                        .orElse(1)))
                .or(() -> Optional.of(new Source(section.source, 1)).filter(named -> vanishes));
    }

    private static NavigableMap<Integer, Section> sections(Input input) {
        NavigableMap<Integer, Section> sections = new TreeMap<>();
        try (BufferedReader text = input.lines()) {
            Section open = null;
            int next = 2;
            for (String line = text.readLine(); line != null; line = text.readLine(), next++) {
                if (line.startsWith("---")) {
                    open = null;
                } else if (open != null) {
                    open.lines.add(line);
                } else if (line.startsWith(COMMENT)) {
                    open = new Section(line.substring(COMMENT.length()).strip(), new ArrayList<>());
                    sections.put(next, open);
                }
            }
        } catch (IOException e) {
            sections.clear();
        }
        return sections;
    }

    private static List<TextBlock> template(NamedPath file) {
        try (BufferedReader text = Input.file(file, false).lines()) {
            return TextBlock.documents(text.lines().limit(MOST_LINES).toList(), 1, true);
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }
}
