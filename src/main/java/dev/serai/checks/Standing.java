package dev.serai.checks;

import dev.serai.resource.Finding;

/** Whether a finding counts against the manifests. */
public enum Standing {
    OPEN,
    /** A reviewer should look at this one: the change excuses itself. */
    ACCEPTED_BY_CHANGE,
    ACCEPTED;

    /** @param mildest what the format calls the level below a warning */
    public String level(Finding finding, String mildest) {
        return this == OPEN ? finding.severity().toString() : this == ACCEPTED ? mildest : "warning";
    }

    public String label(Finding finding) {
        return switch (this) {
            case OPEN -> finding.severity().toString();
            case ACCEPTED_BY_CHANGE -> "accepted by this change";
            case ACCEPTED -> "accepted";
        };
    }
}
