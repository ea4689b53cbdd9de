/** Camel's calls of beans, with what it works out for each message worked out once, when the route loads. */
package dev.serai.camel.beans;
