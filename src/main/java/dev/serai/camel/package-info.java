/**
 * The {@code cluster:} component: its endpoints, consumers and steps.
 *
 * <p>Camel copies a message for each branch and drops most of what the copy gained, so conditions, patches, denials and
 * failures are kept on the pass. Locks go cache, reads, queue.
 *
 * <p>Every write is a merge patch, guarded by the {@code resourceVersion} that the pass saw. Server-side apply cannot remove
 * a key that someone else added inside a field that is Serai's whole.
 *
 * <p>Java 17 has no virtual threads, so a step never waits for a member: it queues its request, and the pass runs again.
 * Camel's own reloader is not used: one broken file stops every route, and it misses a ConfigMap's swap of links.
 */
package dev.serai.camel;
