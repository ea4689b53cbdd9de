/** The port between Serai and a cluster, and the caches that both of its implementations fill. */
package dev.serai.cluster;
