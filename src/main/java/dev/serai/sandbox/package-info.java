/** A real control plane on loopback, and what stands in for the rest of a cluster round it. */
package dev.serai.sandbox;
