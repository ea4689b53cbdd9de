/** Camel's language {@code bean}, with what it works out for each message worked out once. */
package dev.serai.camel.beans;
