/** Settings, and the wiring of a running Serai. Internal. */
package dev.serai.operator;
