/** What a running Serai shows of itself: health, metrics, traces and the web console. */
package dev.serai.console;
