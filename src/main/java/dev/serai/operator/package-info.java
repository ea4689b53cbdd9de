/** Settings, and the wiring of a running Serai. */
package dev.serai.operator;
