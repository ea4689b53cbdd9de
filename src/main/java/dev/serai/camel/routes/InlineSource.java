package dev.serai.camel.routes;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * A route file as Camel K must have it. Camel K 2.10 refuses a scheme that is not in its catalog, and looks for a Kamelet
 * in the cluster, but lets a placeholder pass.
 */
public final class InlineSource {
    private static final Set<String> URI_KEYS = Set.of("uri", "to", "toD", "deadLetterUri");
    private static final Pattern OURS = Pattern.compile("(cluster|kamelet):");

    private InlineSource() {}

    /**
     * Its text, comments and all, with those schemes as placeholders.
     *
     * @throws CannotRunException for a step that cannot be written so
     */
    public static String of(RouteFile file) {
        FileOutline outline = FileOutline.of(file);
        outline.pairs()
                .filter(pair -> FileOutline.text(pair.getKeyNode()).equals("kamelet")
                        && !FileOutline.text(pair.getValueNode()).matches("true|false"))
                .findFirst()
                .ifPresent(step -> {
                    throw new CannotRunException(new RouteError(
                                    file.job(),
                                    file.source(),
                                    FileOutline.lineOf(step.getKeyNode()),
                                    "Camel K would look for this Kamelet in the cluster; write the step as to: kamelet:NAME")
                            .toString());
                });
        // Marks count code points.
        int[] text = file.text().codePoints().toArray();
        StringBuilder inline = new StringBuilder();
        int copied = 0;
        for (ScalarNode uri : plainUris(outline)) {
            int start = uri.getStartMark().map(Mark::getIndex).orElseThrow();
            int end = uri.getEndMark().map(Mark::getIndex).orElseThrow();
            String written = uri.isPlain() ? JsonText.write(uri.getValue()) : new String(text, start, end - start);
            inline.append(new String(text, copied, start - copied))
                    .append(OURS.matcher(written).replaceFirst("{{scheme:$1}}:"));
            copied = end;
        }
        return inline.append(new String(text, copied, text.length - copied)).toString();
    }

    /** In the order of the file. */
    static List<ScalarNode> plainUris(FileOutline outline) {
        return outline.pairs()
                .filter(pair -> URI_KEYS.contains(FileOutline.text(pair.getKeyNode()))
                        && OURS.matcher(FileOutline.text(pair.getValueNode())).lookingAt())
                .map(pair -> (ScalarNode) pair.getValueNode())
                .distinct()
                .toList();
    }
}
