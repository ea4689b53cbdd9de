/** Turns a folder of routes into an Integration for Camel K. */
package dev.serai.camelk;
