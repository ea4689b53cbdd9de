package dev.serai.console;

import dev.serai.camel.Mode;
import dev.serai.checks.invariants.Proof;
import dev.serai.resource.Condition;
import dev.serai.resource.Finding;
import dev.serai.resource.Redaction;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page of the findings that a search finds, errors before warnings.
 *
 * @param all how many there are without the search
 * @param ofGraph false if there is no topology, which most findings come from
 */
record FindingList(int total, int all, boolean ofGraph, Page page, List<Row> findings, List<Standing> invariants) {
    private static final int MOST = 200;
    private static final int MOST_WITNESSES = 10;

    /** How an Invariant stands, and the first requests that break it. */
    record Standing(Named object, String status, String reason, String message, List<Map<String, Object>> witnesses) {
        static Standing of(Proof proof) {
            Condition holds = proof.holds();
            return new Standing(
                    Named.of(proof.invariant()),
                    holds.status().name(),
                    holds.reason(),
                    Redaction.text(holds.message()),
                    proof.breaches().stream()
                            .flatMap(
                                    breach -> Stream.ofNullable(breach.finding().witness()))
                            .limit(MOST_WITNESSES)
                            .map(RequestJson::question)
                            .toList());
        }
    }

    /** @param source the file and the line; null on a cluster */
    record Row(
            Named object,
            String severity,
            String reason,
            String message,
            @Nullable String source) {
        static Row of(Finding finding, ConsoleSources sources) {
            return new Row(
                    Named.of(finding.object()),
                    finding.severity().toString(),
                    finding.reason(),
                    Redaction.text(finding.message()),
                    sources.files()
                            .get()
                            .manifests()
                            .find(finding.object())
                            .map(manifest ->
                                    manifest.source(finding.subject().path()).toString())
                            .orElse(null));
        }
    }

    static FindingList of(ConsoleSources sources, Search search, int from) {
        List<Finding> all = sources.findings().get();
        List<Finding> found = all.stream()
                .filter(finding -> search.matches(finding.object(), finding.reason() + " " + finding.message()))
                .toList();
        Page page = Page.of(from, MOST, found.size());
        return new FindingList(
                found.size(),
                all.size(),
                sources.topology().get().isPresent(),
                page,
                page.cut(found).stream()
                        .map(finding -> Row.of(finding, sources))
                        .toList(),
                sources.topology().get().stream()
                        .flatMap(topology ->
                                Proof.allIn(
                                        topology.model(), sources.component().mode() != Mode.MANIFESTS)
                                        .stream())
                        .filter(proof -> search.matches(proof.invariant()))
                        .map(Standing::of)
                        .toList());
    }
}
