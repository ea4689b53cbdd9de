/** The job fleet-sync: what each member is to hold of the ConstraintSets, and what their status says. */
package dev.serai.fleet;
