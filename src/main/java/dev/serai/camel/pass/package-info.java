/** The queue of keys, and what one pass reads, decides and may not exceed. */
package dev.serai.camel.pass;
