package dev.serai.cli.check;

import dev.serai.manifests.Repository;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import dev.serai.review.Review;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The values of {@code -o}: one format for standard output, and any number for files.
 *
 * @param files each file with its format
 */
public record Outputs(Format printed, Map<Path, Format> files) {
    /** @param flags each {@code FORMAT} or {@code FORMAT=FILE} */
    public static Outputs parse(List<String> flags) {
        Set<Format> printed = new LinkedHashSet<>();
        Map<Path, Format> files = new LinkedHashMap<>();
        for (String flag : flags) {
            String[] sides = flag.split("=", 2);
            Format format = Stream.of(Format.values())
                    .filter(each -> each.name().equalsIgnoreCase(sides[0]))
                    .findFirst()
                    .orElseThrow(() -> new CannotRunException("--output " + Text.quote(flag)
                            + " is no format; write text, json, github, sarif or markdown."));
            if (sides.length == 1) {
                printed.add(format);
            } else if (sides[1].isEmpty()
                    || files.computeIfAbsent(Path.of(sides[1]).normalize(), file -> format) != format) {
                throw new CannotRunException(
                        "--output " + Text.quote(flag) + " names no file of its own; give each format one.");
            }
        }
        if (printed.size() > 1) {
            throw new CannotRunException(
                    "--output is given twice, but standard output takes one format; send the other to a file, as in -o sarif=serai.sarif.");
        }
        return new Outputs(printed.stream().findFirst().orElse(Format.TEXT), files);
    }

    /** @param reviews one for each cluster */
    public void write(List<Review> reviews, PrintWriter out) {
        printed.lines(reviews, Repository::pathOf).forEach(out::println);
        out.flush();
        files.forEach((file, format) -> {
            try {
                Files.write(file, format.lines(reviews, Repository::pathOf));
            } catch (IOException e) {
                throw new CannotRunException(
                        Text.line("Cannot write " + file + "; check that its folder is there and has room."), e);
            }
        });
    }
}
