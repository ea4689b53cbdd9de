/** The language {@code jq}, for routes. */
package dev.serai.camel.jq;
