/** What {@code explain} and {@code topology} take and print. */
package dev.serai.cli.explain;
