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
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);
    private static final int LABEL_WIDTH = 7;
    private static final int LONGEST_CHANGE = 160;
    private static final int MOST_CHANGED = 10;
    private static final int DEEPEST_INDENT = 12;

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
        Json omitted = pass.get("omitted");
        // The cause of a pass over one object names them already.
        if (pass.get("object").text().isEmpty()) {
            text.changed(pass.get("changed").texts(), omitted.get("changed").integer(0));
        }
        text.steps(pass);
        pass.get("reads").texts().forEach(read -> text.line("read", text.in(Ink.PLAIN, read)));
        text.omitted(omitted.get("reads").integer(0), "read");
        pass.get("writes").items().forEach(text::write);
        text.omitted(omitted.get("writes").integer(0), "write");
        if (!pass.get("error").text().isEmpty()) {
            text.line("error", text.in(Ink.RED, pass.get("error").text()));
        }
        return text.lines;
    }

    private void headline(Json pass, ZoneId zone) {
        String outcome = pass.get("outcome").text();
        Ink ink = switch (outcome) {
            case "failed" -> Ink.RED;
            case "denied", "superseded", "waiting", "running" -> Ink.YELLOW;
            default -> Ink.GREEN;
        };
        lines.add(String.join(
                "  ",
                in(
                        Ink.FAINT,
                        CLOCK.format(Instant.parse(pass.get("time").text()).atZone(zone))),
                in(Ink.CYAN, pass.get("route").text()),
                in(Ink.BOLD, brief(pass.get("object").text("(batch)"))),
                in(ink, outcome) + (outcome.equals("running") ? " for " : " in ") + millis(pass)));
    }

    private void changed(List<String> locators, long omitted) {
        if (!locators.isEmpty()) {
            long more = omitted + Math.max(0, locators.size() - MOST_CHANGED);
            List<String> first =
                    locators.stream().limit(MOST_CHANGED).map(PassText::brief).toList();
            line("batch", in(Ink.PLAIN, String.join(", ", first) + (more > 0 ? " and " + more + " more" : "")));
        }
    }

    private void steps(Json pass) {
        List<Json> steps = pass.get("steps").items();
        int width = steps.stream().mapToInt(step -> name(step).length()).max().orElse(0);
        long omitted = pass.get("omitted").get("steps").integer(0);
        String label = "steps";
        for (Json step : steps) {
            long gap = step.get("omittedBefore").integer(0);
            omitted(gap, "step");
            omitted -= gap;
            line(
                    label,
                    in(step.get("failed").bool() ? Ink.RED : Ink.PLAIN, name(step))
                            + " ".repeat(width - name(step).length())
                            + in(Ink.FAINT, String.format("%11s", millis(step)))
                            + standing(step, pass));
            for (String change : step.get("change").texts()) {
                // To cut a line that has two sides would lose the second.
                difference(indent(step), change.startsWith("~ ") ? change : Text.cut(change, LONGEST_CHANGE));
            }
            label = "";
        }
        omitted(omitted, "step");
    }

    private String standing(Json step, Json pass) {
        String error = step.get("error").text();
        if (step.get("failed").bool()) {
            return in(
                    Ink.RED,
                    error.isEmpty() || error.equals(pass.get("error").text()) ? "  failed" : "  failed: " + error);
        }
        String running = pass.get("outcome").text().equals("running") ? "  running" : "  outlasted the pass";
        return step.get("running").bool() ? in(Ink.YELLOW, running) : "";
    }

    private static String name(Json step) {
        return indent(step) + step.get("id").text();
    }

    private static String indent(Json step) {
        return "  ".repeat((int) Math.min(DEEPEST_INDENT, step.get("depth").integer(0)));
    }

    private void omitted(long count, String noun) {
        if (count > 0) {
            line("", in(Ink.FAINT, "... " + count + " " + noun + (count == 1 ? "" : "s") + " not kept"));
        }
    }

    private void write(Json write) {
        String verb = write.get("verb").text();
        String object = write.get("object").text();
        String cluster = write.get("cluster").text().equals("user") ? " (user cluster)" : "";
        line(
                "write",
                in(Ink.BOLD, verb) + in(Ink.PLAIN, " " + (verb.equals("skip") ? object : brief(object)) + cluster));
        write.get("diff").texts().forEach(change -> difference("", change));
    }

    private void difference(String indent, String text) {
        Ink ink = text.startsWith("+ ") ? Ink.GREEN : text.startsWith("- ") ? Ink.RED : Ink.YELLOW;
        line("", indent + "  " + in(ink, text));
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
