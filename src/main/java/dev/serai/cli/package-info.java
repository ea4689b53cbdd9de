/** The commands and their output. */
package dev.serai.cli;
