/** The queue of keys, and what one pass reads, decides and may not exceed. Internal. */
package dev.serai.camel.pass;
