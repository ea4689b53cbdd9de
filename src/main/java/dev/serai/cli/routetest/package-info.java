/** The files of {@code serai test}, what they expect, and its reports. Internal. */
package dev.serai.cli.routetest;
