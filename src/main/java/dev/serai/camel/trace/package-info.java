/** The record of each pass: its cause, steps, reads and writes. Nothing secret gets into one. */
package dev.serai.camel.trace;
