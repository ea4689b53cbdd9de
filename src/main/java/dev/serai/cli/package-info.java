/** The commands, and the wiring that puts the other packages together. */
package dev.serai.cli;
