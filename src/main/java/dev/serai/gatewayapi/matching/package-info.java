/**
 * Which listener and rule take a request, by Gateway API's rules of matching and precedence. Pure. Internal.
 *
 * <p>A {@code GatewayRouter} chooses a {@code ListenerRouter}, which asks the {@code MatchIndex} of each hostname that
 * covers the request's. Rules are parsed only when a hostname is asked about.
 */
package dev.serai.gatewayapi.matching;
