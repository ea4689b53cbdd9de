package dev.serai.cli.routetest;

import dev.serai.camel.trace.PassRecord;
import dev.serai.cli.trace.PassText;
import dev.serai.console.PassJson;
import dev.serai.manifests.Source;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** An expectation that did not hold, and the passes that may say why. */
public record Unmet(Source source, String expected, List<String> got, List<PassRecord> passes) {
    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(source.toString(), "  expected  " + expected));
        for (int i = 0; i < got.size(); i++) {
            lines.add((i == 0 ? "  got       " : "            ") + got.get(i));
        }
        for (PassRecord pass : passes) {
            Json json = JsonText.reparsed(PassJson.of(pass));
            PassText.of(json, ZoneId.systemDefault(), false).forEach(line -> lines.add("  " + line));
        }
        return lines.stream().map(Text::line).toList();
    }
}
