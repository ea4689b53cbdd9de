package dev.serai.cli.check;

import dev.serai.resource.Finding;

/** Whether a finding counts against the manifests. */
enum FindingStanding {
    OPEN,
    /** A reviewer should look at this one: the change excuses itself. */
    ACCEPTED_BY_CHANGE,
    ACCEPTED;

    /** @param mildest what the format calls the level below a warning */
    String level(Finding finding, String mildest) {
        return this == OPEN ? finding.severity().toString() : this == ACCEPTED ? mildest : "warning";
    }

    String label(Finding finding) {
        return switch (this) {
            case OPEN -> finding.severity().toString();
            case ACCEPTED_BY_CHANGE -> "accepted by this change";
            case ACCEPTED -> "accepted";
        };
    }
}
