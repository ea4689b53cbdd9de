package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The objects of a text in which one broken document hides no other. What is no object at all is passed over. */
public record RenderedText(List<Manifest> manifests, List<Broken> broken) {
    /** Placing a fault costs a pass over the lines above it. */
    private static final int PLACED = 10;

    /** @param because a clause that names the line */
    public record Broken(String text, String because) {}

    /** @param edit is given the text of each document */
    public static RenderedText read(String name, String text, UnaryOperator<String> edit) {
        RenderedText read = new RenderedText(new ArrayList<>(), new ArrayList<>());
        int above = 0;
        for (String written : Pieces.split(text)) {
            String piece = edit.apply(written);
            try {
                read.manifests.addAll(ManifestFile.objects(input(name, piece), above));
            } catch (CannotRunException e) {
                read.broken.add(new Broken(
                        piece,
                        read.broken.size() < PLACED ? placed(name, piece, above, e) : name + " has more faults"));
            }
            above += (int) written.lines().count() + 1;
        }
        return read;
    }

    private static String placed(String name, String piece, int above, CannotRunException fault) {
        CannotRunException told = fault;
        try {
            ManifestFile.objects(input(name, "\n".repeat(above) + piece), 0);
        } catch (CannotRunException e) {
            told = e;
        }
        return String.valueOf(told.getMessage()).replaceFirst("\\.$", "");
    }

    private static Input input(String name, String text) {
        return Input.of(name, text.getBytes(StandardCharsets.UTF_8));
    }
}
