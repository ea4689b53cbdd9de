/** The RBAC that route files need, derived from what their {@code cluster:} endpoints declare. It asks no cluster. */
package dev.serai.rbac;
