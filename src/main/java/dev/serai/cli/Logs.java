package dev.serai.cli;

import dev.serai.operator.Setting;
import dev.serai.operator.Settings;

/** Sets how much is logged. It works only before the first logger is made. */
final class Logs {
    private static final String LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

    private Logs() {}

    /** For a command that answers and ends, where a running operator's news would be noise. */
    static void quiet() {
        System.setProperty(LEVEL, "error");
    }

    static void configure(Settings settings, String usualLevel) {
        String level = settings.text(Setting.LOG_LEVEL);
        System.setProperty(LEVEL, level.isEmpty() ? usualLevel : level);
    }
}
