/** The files of {@code serai test}, what they expect, and its reports. */
package dev.serai.cli.routetest;
