package dev.serai.testing;

import dev.serai.resource.JsonText;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Values whose texts and keys hold all that JSON's own syntax does. */
public record RandomJson(Random random) {
    public static final List<String> KEYS = List.of("a", "b", "items", "metadata", "q\"}", "é\\");
    private static final List<String> PIECES =
            List.of("\"", "\\", "\\\"", "{", "}", "[", "]", ",", ":", " ", "\n", "n", "😀", "\"items\":[");

    public Map<String, Object> object(int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            members.put(key(), value(depth));
        }
        return members;
    }

    public String key() {
        return KEYS.get(random.nextInt(KEYS.size()));
    }

    public Object value(int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 -> null;
            case 1 -> random.nextBoolean() ? random.nextBoolean() : (Object) (random.nextInt(200) - 100);
            case 2, 3 ->
                random.ints(random.nextInt(4), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining());
            case 4 ->
                Stream.generate(() -> value(depth - 1)).limit(random.nextInt(3)).toList();
            default -> object(depth - 1);
        };
    }

    /** Compact, or spread over lines. */
    public byte[] text(Object value) {
        return (random.nextBoolean() ? JsonText.write(value) : JsonText.pretty(value)).getBytes(StandardCharsets.UTF_8);
    }
}
