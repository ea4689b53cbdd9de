/** The {@code cluster:} component: its endpoints, the queue behind them, route loading and tracing. */
package dev.serai.camel;
