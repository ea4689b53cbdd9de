/** Identity, read-only JSON, conditions and selectors. Pure: no Camel, no client, no clock. */
package dev.serai.resource;
