/** The clusters of a fleet: where they are listed, how each stands, and the connections to them. */
package dev.serai.cluster.members;
