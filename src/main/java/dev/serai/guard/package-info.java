/** What routes can ask about traffic, of which {@code guard.camel.yaml} is made. */
package dev.serai.guard;
