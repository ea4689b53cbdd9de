/** The {@code cluster:} component: its endpoints, consumers and steps. */
package dev.serai.camel;
