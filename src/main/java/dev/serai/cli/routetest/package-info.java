/** The results of {@code serai test}, as text and as JUnit's XML. */
package dev.serai.cli.routetest;
