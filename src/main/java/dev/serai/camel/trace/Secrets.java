package dev.serai.camel.trace;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Redaction;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** The values of the Secrets that a pass has touched, so that they stay hidden wherever its steps copy them. */
final class Secrets {
    /** Hiding anything shorter would riddle ordinary text. */
    private static final int SHORTEST = 4;

    private static final Comparator<String> LONGEST_FIRST =
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder());

    private final Set<String> values = new ConcurrentSkipListSet<>(LONGEST_FIRST);

    private volatile boolean touched;

    /** Whether any has data, from which a step may have made anything. */
    boolean touched() {
        return touched;
    }

    void add(Json secret) {
        if (secret.get("data").exists() || secret.get("stringData").exists()) {
            touched = true;
        }
        for (Json member : secret.get("data").fields().values()) {
            String encoded = String.valueOf(member.value());
            add(encoded);
            try {
                add(new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8));
            } catch (IllegalArgumentException e) {
                // It has no other form, then.
                add(encoded.strip());
            }
        }
        secret.get("stringData").fields().values().forEach(member -> add(String.valueOf(member.value())));
    }

    private void add(String value) {
        if (value.strip().length() >= SHORTEST) {
            String quoted = JsonText.write(value.strip());
            values.add(value.strip());
            values.add(quoted.substring(1, quoted.length() - 1));
        }
    }

    String hide(String text) {
        String hidden = text;
        for (String value : values) {
            hidden = hidden.replace(value, Redaction.HIDDEN);
        }
        return Redaction.text(hidden);
    }
}
