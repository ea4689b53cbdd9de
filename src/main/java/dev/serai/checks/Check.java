package dev.serai.checks;

import dev.serai.resource.Finding;
import java.util.function.Consumer;

/** Finds one kind of thing that is wrong with a configuration. Commands, tests, the console and routes all run each. */
public interface Check {
    void run(Configuration configuration, Consumer<Finding> findings);
}
