package dev.serai.console;

import dev.serai.resource.Finding;
import dev.serai.resource.Redaction;
import java.util.List;

/** The first of the findings that a search finds, errors before warnings. */
record FindingList(int total, List<Row> findings) {
    private static final int MOST = 200;

    record Row(Named object, String severity, String reason, String message) {
        static Row of(Finding finding) {
            return new Row(
                    Named.of(finding.object()),
                    finding.severity().toString(),
                    finding.reason(),
                    Redaction.text(finding.message()));
        }
    }

    static FindingList of(List<Finding> all, Search search) {
        List<Finding> found = all.stream()
                .filter(finding -> search.matches(finding.object(), finding.reason() + " " + finding.message()))
                .toList();
        return new FindingList(
                found.size(), found.stream().limit(MOST).map(Row::of).toList());
    }
}
