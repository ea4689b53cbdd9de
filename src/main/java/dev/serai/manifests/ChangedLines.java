package dev.serai.manifests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The lines that a change touches, which are the ones that a reviewer is shown. */
public final class ChangedLines {
    private static final Pattern HUNK = Pattern.compile("@@ -(\\d+)(?:,\\d+)? \\+(\\d+)(?:,(\\d+))? @@");
    private static final Pattern WORD = Pattern.compile("[a-z][a-z0-9]{2,}");
    private static final Pattern GUARDING = Pattern.compile("login|auth|oidc|sso|polic|jwt|middleware|component|proxy");
    private static final int LONGEST = 400;

    public static final ChangedLines NONE = new ChangedLines(Path.of(""), "", List.of());

    private final Map<Path, List<Hunk>> byFile = new TreeMap<>();
    private final Map<String, List<Hunk>> byName = new ConcurrentHashMap<>();

    /**
     * @param first in today's file; for lines that only went, the one above them
     * @param lines as the diff has them
     */
    private record Hunk(int first, int added, List<String> lines, boolean fileGone) {}

    /**
     * What is known of an object that brought a finding about.
     *
     * @param place of its field today; null if it is gone
     * @param inputs the files that went into it, nearest first
     * @param text its name, and what of it has changed
     */
    public record Suspect(@Nullable Source place, List<String> inputs, String text) {}

    /** @param diff as {@code git diff -U0} gives it */
    ChangedLines(Path top, String diff, List<String> untracked) {
        String name = "";
        boolean gone = false;
        Hunk open = null;
        for (String line : diff.split("\n", -1)) {
            Matcher hunk = HUNK.matcher(line);
            if (line.startsWith("diff --git ")) {
                open = null;
                gone = false;
            } else if (open == null && line.matches("(?s)(---|\\+\\+\\+) .*")) {
                gone |= line.equals("+++ /dev/null");
                name = line.endsWith(" /dev/null")
                        ? name
                        : line.substring("--- a/".length()).replaceFirst("\t$", "");
            } else if (hunk.lookingAt()) {
                int added = hunk.group(3) == null ? 1 : Integer.parseInt(hunk.group(3));
                open = new Hunk(Math.max(1, Integer.parseInt(hunk.group(2))), added, new ArrayList<>(), gone);
                byFile.computeIfAbsent(top.resolve(name), file -> new ArrayList<>())
                        .add(open);
            } else if (open != null && open.lines.size() < LONGEST) {
                open.lines.add(line);
            }
        }
        untracked.forEach(file ->
                byFile.put(top.resolve(file), List.of(new Hunk(1, Integer.MAX_VALUE - 1, List.of(), false))));
    }

    /** The changed line that is likeliest to have edited one of those objects, of which the first counts most. */
    public Optional<Source> blame(List<Suspect> suspects) {
        Source best = null;
        double most = 0;
        for (int i = 0; i < suspects.size(); i++) {
            Suspect suspect = suspects.get(i);
            Set<String> words = words(suspect.text);
            for (int rank = 0; rank < suspect.inputs.size(); rank++) {
                String file = suspect.inputs.get(rank);
                Source place = suspect.place != null && suspect.place.file().equals(file) ? suspect.place : null;
                for (Hunk hunk : byName.computeIfAbsent(file, name -> byFile.getOrDefault(real(name), List.of()))) {
                    double score =
                            (score(hunk, place, words) + (drops(hunk, suspect) ? 20 : 0)) / (1 + i + rank / 100.0);
                    if (score > most) {
                        most = score;
                        best = new Source(
                                file,
                                covers(hunk, place)
                                        ? Objects.requireNonNull(place).line()
                                        : line(hunk, words));
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The changed files that may be manifests or values, by paths from the current folder. */
    public List<String> files() {
        return byFile.keySet().stream()
                .filter(file -> file.toString().matches("(?s).*\\.(ya?ml|json|tpl)"))
                .map(file -> real("").relativize(file).toString())
                .toList();
    }

    // GitHub shows nothing on a file that is gone, so the line that stopped naming it is better.
    private static double score(Hunk hunk, @Nullable Source place, Set<String> words) {
        String text = String.join("\n", hunk.lines).toLowerCase(Locale.ROOT);
        double score =
                1 + Math.min(8, shared(text, words)) + (GUARDING.matcher(text).find() ? 2 : 0);
        if (place != null) {
            score += covers(hunk, place) ? 20 : 10.0 / (2 + Math.abs(hunk.first - place.line()) / 5.0);
        }
        return hunk.fileGone ? score / 4 : score;
    }

    /** Whether it stops naming the file of an object that is gone, or that file's folder. */
    private static boolean drops(Hunk hunk, Suspect suspect) {
        String file = suspect.inputs.get(0);
        List<String> names = List.of(SourceTree.nameOf(file), "/" + SourceTree.nameOf(SourceTree.folderOf(file)));
        return suspect.place == null
                && !hunk.fileGone
                && hunk.lines.stream()
                        .anyMatch(line -> line.startsWith("-")
                                && !line.contains("://")
                                && names.stream().anyMatch(name -> name.length() > 1 && line.contains(name)));
    }

    private static boolean covers(Hunk hunk, @Nullable Source place) {
        return place != null && place.line() >= hunk.first && place.line() < hunk.first + hunk.added;
    }

    private static int line(Hunk hunk, Set<String> words) {
        List<String> added =
                hunk.lines.stream().filter(line -> line.startsWith("+")).toList();
        return hunk.first
                + IntStream.range(0, added.size())
                        .boxed()
                        .max(Comparator.comparingLong(i -> shared(added.get(i), words)))
                        .orElse(0);
    }

    private static long shared(String text, Set<String> words) {
        return words(text).stream().filter(words::contains).count();
    }

    private static Set<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group())
                .collect(Collectors.toSet());
    }

    // The file itself may be gone, and so may its folder.
    private static Path real(String file) {
        Path path = Path.of(file).toAbsolutePath().normalize();
        Path there = path;
        while (there.getParent() != null && !Files.isDirectory(there)) {
            there = there.getParent();
        }
        try {
            return there.toRealPath().resolve(there.relativize(path));
        } catch (IOException e) {
            return path;
        }
    }
}
