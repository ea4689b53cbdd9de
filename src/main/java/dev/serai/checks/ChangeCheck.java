package dev.serai.checks;

import dev.serai.traffic.RequestChange;

/** Finds one kind of harm that a change does. One is made for each comparison. */
interface ChangeCheck {
    /** Hears of each witness. */
    default void judge(RequestChange change) {}

    /** After the last witness. */
    default void finish() {}
}
