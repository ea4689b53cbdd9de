/**
 * The port between Serai and a cluster, and the caches that both of its implementations fill.
 *
 * <p>Absent is not unknown: only a cache that is listed or absent answers a look-up, and any other fails the pass. A kind is
 * absent only if discovery lacks it and no CRD defines it, since discovery has gaps while a server starts.
 */
package dev.serai.cluster;
