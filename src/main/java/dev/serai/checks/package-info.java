/** Findings about a configuration, and about a change to it. Pure. A new check is a class here, and a line in {@code Checks} or {@code Impact}. */
package dev.serai.checks;
