/** What {@code check} makes of settled manifests: the comparison of two states, and the report. Pure. */
package dev.serai.cli.check;
