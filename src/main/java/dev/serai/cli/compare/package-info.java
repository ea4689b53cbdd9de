/** How {@code serai compare} prints its answer. */
package dev.serai.cli.compare;
