/** Listeners, rules, backends and guards, whichever API they came from. Pure. Start at {@code Model}. */
package dev.serai.model;
