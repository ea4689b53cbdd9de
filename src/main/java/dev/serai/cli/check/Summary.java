package dev.serai.cli.check;

import dev.serai.checks.Rerouting;
import dev.serai.checks.ShownFindings;
import dev.serai.checks.Standing;
import dev.serai.resource.Finding;
import dev.serai.resource.Unread;
import dev.serai.review.Review;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines that every format of a review has. */
record Summary(Review review) {
    private static final int REQUESTS_SHOWN = 20;
    private static final int UNREAD_SHOWN = 3;

    /** A line for each of the first requests that change, and a count of the rest. */
    Stream<String> requests() {
        List<Rerouting> all = review.impact().reroutings();
        int hidden = all.size() - REQUESTS_SHOWN;
        return Stream.concat(
                all.stream().limit(REQUESTS_SHOWN).map(Rerouting::toString),
                hidden > 0 ? Stream.of("and " + hidden + " more, which -o json lists") : Stream.empty());
    }

    /** @param name makes an object's name fit for the format */
    String verdict(UnaryOperator<String> name) {
        ShownFindings findings = review.findings();
        List<String> checked = new ArrayList<>();
        if (review.deleted().isEmpty() || !review.manifests().all().isEmpty()) {
            checked.add(count(review.manifests().all().size(), "object"));
        }
        review.deleted().forEach(object -> checked.add("the deletion of " + name.apply(object.toString())));
        List<Finding> open = findings.that(Standing.OPEN);
        long errors = open.stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .count();
        int accepted = findings.shown().size() - open.size();
        int byChange = findings.that(Standing.ACCEPTED_BY_CHANGE).size();
        String age = review.isComparison() ? "new " : "";
        return "Checked " + String.join(" and ", checked)
                + (review.scope().cluster().isEmpty()
                        ? ""
                        : " of the cluster " + name.apply(review.scope().cluster()))
                + (review.scope().byBaseSettings() ? " by the base's serai.yaml" : "") + ": "
                + count(errors, age + "error") + ", "
                + count(open.size() - errors, age + "warning")
                + (accepted == 0 ? "" : ", " + accepted + " accepted")
                + (byChange == 0 ? "" : " (" + byChange + " by this change)")
                + (findings.unjudged() == 0
                        ? "."
                        : "; " + count(findings.unjudged(), "old verdict") + " still unknown because of placeholders.");
    }

    /** What was covered, and what could not be read. */
    String coverage(UnaryOperator<String> name) {
        List<Unread> unread = review.coverage().unread();
        String named = unread.stream()
                .limit(UNREAD_SHOWN)
                .map(each -> name.apply(each.identity()))
                .collect(Collectors.joining(", "));
        return "Covered " + count(review.coverage().routes(), "route") + "; "
                + (unread.isEmpty()
                        ? "nothing was left unread."
                        : "could not read " + named
                                + (unread.size() > UNREAD_SHOWN
                                        ? " and " + (unread.size() - UNREAD_SHOWN) + " more, which -o json lists."
                                        : "."));
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
