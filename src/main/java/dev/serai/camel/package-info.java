/** The {@code cluster:} component: its endpoints, and the queue and the recorded reads behind them. */
package dev.serai.camel;
