package dev.serai.camel;

import dev.serai.testing.RouteDir;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** One of Camel's patterns, as a user would put it round some steps. Steps are YAML in flow style, joined by commas. */
enum RoutePattern {
    SPLIT("{split: {constant: 'a,b', steps: [%s]}}"),
    PARALLEL_SPLIT("{split: {constant: 'a,b,c', parallelProcessing: true, steps: [%s]}}"),
    NESTED_SPLIT("{split: {constant: 'a,b', steps: [{split: {constant: 'c,d', steps: [%s]}}]}}"),
    MULTICAST("{multicast: {steps: [{pipeline: {steps: [%s]}}, {setBody: {constant: last}}]}}"),
    PARALLEL_MULTICAST(
            "{multicast: {parallelProcessing: true, steps: [{pipeline: {steps: [%s]}}, {setBody: {constant: last}}]}}"),
    CHOICE("{choice: {when: [{constant: false, steps: [{stop: {}}]}], otherwise: {steps: [%s]}}}"),
    DO_TRY("{doTry: {steps: [%s], doCatch: [{exception: [java.io.IOException], steps: [{log: caught}]}]}}"),
    DO_CATCH("{doTry: {steps: [" + RoutePattern.FAIL
            + "], doCatch: [{exception: [java.io.IOException], steps: [%s]}]}}"),
    ON_EXCEPTION(RoutePattern.FAIL),
    LOOP("{loop: {constant: 2, steps: [%s]}}"),
    COPYING_LOOP("{loop: {constant: 2, copy: true, steps: [%s]}}"),
    STOP("%s, {stop: {}}"),
    STOP_IN_A_BRANCH("{split: {constant: 'a,b', steps: [%s, {stop: {}}]}}"),
    DIRECT_TO_A_LATER_FILE("{to: 'direct:%2$s'}"),
    DIRECT_TO_AN_EARLIER_FILE("{to: 'direct:%2$s'}"),
    AWAITED_SEDA("{to: 'seda:%2$s?waitForTaskToComplete=Always'}"),
    ENRICH("{enrich: {expression: {constant: 'direct:%2$s'}}}"),
    RECIPIENT_LIST("{recipientList: {constant: 'direct:%2$s'}}");

    private static final String FAIL = "{throwException: {exceptionType: java.io.IOException, message: planted}}";

    private final String template;

    RoutePattern(String template) {
        this.template = template;
    }

    String slug() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean isAmong(RoutePattern... others) {
        return List.of(others).contains(this);
    }

    /** Writes the route's files, and returns their jobs. */
    List<String> write(Path folder, String from, String before, String inside, String after) {
        String job = slug();
        String handler = this == ON_EXCEPTION
                ? "- onException: {exception: [java.io.IOException], handled: {constant: true}, steps: [" + inside
                        + "]}\n"
                : "";
        RouteDir.write(
                folder,
                job,
                handler
                        + "- route: {id: %s, from: {uri: '%s', steps: [%s, %s, %s]}}"
                                .formatted(job, from, before, template.formatted(inside, job), after));
        if (!template.contains("%2$s")) {
            return List.of(job);
        }
        String called = (this == DIRECT_TO_AN_EARLIER_FILE ? "a-" : "z-") + job;
        RouteDir.write(
                folder,
                called,
                "- from: {uri: '%s:%s', steps: [%s]}".formatted(this == AWAITED_SEDA ? "seda" : "direct", job, inside));
        return List.of(job, called);
    }
}
