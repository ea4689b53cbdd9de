/** The files of {@code serai test}, what they expect, and how they are run. */
package dev.serai.routetest;
