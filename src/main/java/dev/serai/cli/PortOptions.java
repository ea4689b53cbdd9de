package dev.serai.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ports of a running Serai. Settings reads these by their names. */
final class PortOptions {
    @Option(names = "--webhook-port", paramLabel = "PORT", description = "HTTPS, for admission. Default: 8443.")
    @Nullable
    String webhookPort;

    @Option(names = "--admin-port", paramLabel = "PORT", description = "Health and metrics. Default: 8080.")
    @Nullable
    String adminPort;

    @Option(
            names = "--console-port",
            paramLabel = "PORT",
            description = "The console and the trace API, always on 127.0.0.1. Default: 8081.")
    @Nullable
    String consolePort;
}
