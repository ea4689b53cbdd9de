/** Which policies apply to one object, and what else someone who asks that should know. Pure. */
package dev.serai.topology.explain;
