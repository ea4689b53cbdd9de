/** Which replica may write: leader election on a Lease. */
package dev.serai.election;
