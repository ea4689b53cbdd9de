/** What {@code request} and {@code exposure} print. */
package dev.serai.cli.request;
