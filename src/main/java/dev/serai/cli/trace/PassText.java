package dev.serai.cli.trace;

import dev.serai.resource.Json;
import dev.serai.resource.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One pass for a terminal: a headline, and under it why it ran, its steps, reads and writes. */
public final class PassText {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
    private static final int LABEL_WIDTH = 7;
    private static final int LONGEST_CHANGE = 160;

    private final List<String> lines = new ArrayList<>();
    private final boolean coloured;

    private enum Ink {
        PLAIN(0),
        BOLD(1),
        FAINT(2),
        RED(31),
        GREEN(32),
        YELLOW(33),
        CYAN(36);

        private final int code;

        Ink(int code) {
            this.code = code;
        }
    }

    private PassText(boolean coloured) {
        this.coloured = coloured;
    }

    public static List<String> of(Json pass, ZoneId zone, boolean coloured) {
        PassText text = new PassText(coloured);
        text.headline(pass, zone);
        long retry = pass.get("retry").integer(0);
        text.line(
                "cause",
                text.in(Ink.PLAIN, pass.get("cause").text() + (retry > 0 ? " (attempt " + (retry + 1) + ")" : "")));
        text.steps(pass.get("steps").items());
        pass.get("reads").texts().forEach(read -> text.line("read", text.in(Ink.PLAIN, read)));
        pass.get("writes").items().forEach(text::write);
        if (!pass.get("error").text().isEmpty()) {
            text.line("error", text.in(Ink.RED, pass.get("error").text()));
        }
        return text.lines;
    }

    private void headline(Json pass, ZoneId zone) {
        String outcome = pass.get("outcome").text();
        Ink ink = switch (outcome) {
            case "failed" -> Ink.RED;
            case "denied", "superseded" -> Ink.YELLOW;
            default -> Ink.GREEN;
        };
        lines.add(String.join(
                "  ",
                in(
                        Ink.FAINT,
                        CLOCK.format(Instant.parse(pass.get("time").text()).atZone(zone))),
                in(Ink.CYAN, pass.get("route").text()),
                in(Ink.BOLD, brief(pass.get("object").text("(batch)"))),
                in(ink, outcome) + " in " + millis(pass)));
    }

    private void steps(List<Json> steps) {
        int width = steps.stream()
                .mapToInt(step -> step.get("id").text().length())
                .max()
                .orElse(0);
        String label = "steps";
        for (Json step : steps) {
            String id = step.get("id").text();
            boolean failed = step.get("failed").bool();
            line(
                    label,
                    in(failed ? Ink.RED : Ink.PLAIN, id)
                            + " ".repeat(width - id.length())
                            + in(Ink.FAINT, String.format("%11s", millis(step)))
                            + (failed ? in(Ink.RED, "  failed") : ""));
            step.get("change").texts().forEach(change -> difference(Text.cut(change, LONGEST_CHANGE)));
            label = "";
        }
    }

    private void write(Json write) {
        String verb = write.get("verb").text();
        String object = write.get("object").text();
        String cluster = write.get("cluster").text().equals("user") ? " (user cluster)" : "";
        line(
                "write",
                in(Ink.BOLD, verb) + in(Ink.PLAIN, " " + (verb.equals("skip") ? object : brief(object)) + cluster));
        write.get("diff").texts().forEach(this::difference);
    }

    private void difference(String text) {
        Ink ink = text.startsWith("+ ") ? Ink.GREEN : text.startsWith("- ") ? Ink.RED : Ink.YELLOW;
        line("", "  " + in(ink, text));
    }

    private void line(String label, String inked) {
        lines.add("  " + in(Ink.FAINT, label) + " ".repeat(LABEL_WIDTH - label.length()) + inked);
    }

    private String in(Ink ink, String text) {
        String safe = Text.line(text);
        return coloured && ink != Ink.PLAIN ? "\u001b[" + ink.code + "m" + safe + "\u001b[0m" : safe;
    }

    /** Without the group, and in a form that {@code trace} and {@code explain} take. */
    private static String brief(String locator) {
        return locator.replaceFirst("^([^.:]+)[^:]*:", "$1/");
    }

    private static String millis(Json timed) {
        double millis = timed.get("millis").value() instanceof Number number ? number.doubleValue() : 0;
        return String.format(Locale.ROOT, millis < 100 ? "%.1f ms" : "%.0f ms", millis);
    }
}
