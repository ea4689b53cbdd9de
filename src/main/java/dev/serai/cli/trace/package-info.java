/** How {@code trace} reaches a running Serai, and what it prints. */
package dev.serai.cli.trace;
