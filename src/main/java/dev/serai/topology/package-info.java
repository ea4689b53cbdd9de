/**
 * The graph of gateways, routes and policies, and what follows from it: findings, effective policies and DOT.
 *
 * <p>A snapshot becomes an {@code Inventory} of small outlines, {@code Wiring} links those into a {@code Graph}, and
 * {@code Topology} answers questions about it. All of it is pure but {@code TopologySteps} and its {@code ChangeLog}.
 */
package dev.serai.topology;
