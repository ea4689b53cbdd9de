/** What {@code request} and {@code exposure} print. Internal. */
package dev.serai.cli.request;
