/** Proves Invariants over all requests, of one model and of a change. Pure. */
package dev.serai.checks.invariants;
