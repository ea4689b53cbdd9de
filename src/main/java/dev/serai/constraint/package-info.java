/** Kubermatic Constraints, copied to Gatekeeper in another cluster. The copy is called the target. */
package dev.serai.constraint;
