package dev.serai.routetest;

import dev.serai.camel.trace.PassRecord;
import dev.serai.manifests.Source;
import java.util.List;

/** An expectation that did not hold, and the passes that may say why. */
public record Unmet(Source source, String expected, List<String> got, List<PassRecord> passes) {}
