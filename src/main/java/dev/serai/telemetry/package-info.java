/** The export of passes as OpenTelemetry spans. */
package dev.serai.telemetry;
