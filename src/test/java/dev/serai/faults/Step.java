package dev.serai.faults;

/** One thing that happens in a history, and how a failure tells of it. */
record Step(String text, Runnable action) {}
