package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.RouteDir;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In each file, the line that the message must name ends with {@code # here:} and a part of that message. */
class RefusalLinesTest {
    private static final String HERE = "# here: ";
    private static final String ROUTE = """
            # Watches a Pod, or a Pdo.
            - route:
                description: Not about a Pdo, nor a Widget.example.com
                from:
                  uri: cluster:watch
                  parameters: {kind: Pod}
                  steps:
                    - log: first
            """;

    private static final String STEPS = """
            - filter: # here: this filter has no steps
                simple: ${body} != null
            ---
            - wireTap: direct:audit # here: wireTap takes no plain value
            ---
            - split: {simple: "${body}"} # here: this split has no steps
            ---
            - filter: # here: this filter has no expression
                steps: [log: inside]
            ---
            - throwException: # here: there is no exception class "java.lang.Nope"
                exceptionType: java.lang.Nope
            ---
            - throwException: # here: there is no exception class "java.lang.String"
                exceptionType: java.lang.String
            ---
            - doTry:
                steps: [log: tried]
                doCatch:
                  - exception: [java.io.IOException]
                    steps: [log: one]
                  - exception: [Nope] # here: there is no exception class "Nope"
                    steps: [log: two]
            ---
            - doTry: # here: this doTry has neither
                steps: [log: tried]
            ---
            - choice:
                when:
                  - simple: ${body} != null
                    steps: [log: one]
                  - simple: ${bod # here: expected symbol
                    steps: [log: two]
            ---
            - filter:
                simple: ${body} != null
                steps:
                  - marshal: # here: Data format 'csv'
                      csv: {}
                  - log: later
            ---
            - split:
                simple: ${body}
                aggregationStrategy: nope # here: Cannot find AggregationStrategy
                steps:
                  - log: inside
            ---
            - idempotentConsumer: # here: idempotentRepository must be specified
                constant: a
                steps:
                  - log: inside
            ---
            - bean:
                beanType: Nope # here: there is no class Nope
            ---
            - to:
                description: Get a Pdo
                uri: cluster:get
                parameters:
                  name: x
                  kind: Pdo # here: the kind Pdo is not known; write Pod
            ---
            - to: cluster:list?kind=Widget.example.com # here: the kind Widget.example.com is not known
            """;

    private static final String BEFORE_THE_ROUTE = """
            - onException: # here: there is no exception class "Nope"
                exception: [Nope]
            ---
            - beans:
                - name: mine
                  type: Nope # here: there is no class Nope
            ---
            - templatedRoute:
                routeTemplateRef: nope # here: no file has a template
            ---
            - from:
                uri: cluster:admit?kind=Pod&path=/tapped
                steps: [wireTap: {uri: "direct:tapped"}]
            - from:
                uri: direct:tapped
                steps:
                  - doTry:
                      steps: [log: tried]
                      doCatch:
                        - exception: [java.lang.Exception]
                          steps:
                            - to: cluster:deny?message=late # here: cluster:deny
            ---
            - route: # here: this route has no from
                id: lost
            """;

    @TempDir
    Path folder;

    @Test
    void everyRefusalAndEveryUnknownKindHasItsLine() {
        List<String> texts = new ArrayList<>();
        List.of(STEPS.split("---\n")).forEach(steps -> texts.add(ROUTE + steps.indent(8)));
        List.of(BEFORE_THE_ROUTE.split("---\n")).forEach(item -> texts.add(item + ROUTE));
        List<String> expected = new ArrayList<>();
        for (String text : texts) {
            Path file = RouteDir.write(folder, "case" + expected.size(), text);
            String upToMark = text.substring(0, text.indexOf(HERE) + HERE.length());
            expected.add(file + ":" + upToMark.lines().count() + ": "
                    + text.substring(upToMark.length()).lines().findFirst().orElseThrow());
        }

        assertThat(Invocation.of("routes", "validate", folder).out()).contains(expected);
    }

    @Test
    void theErrorHandlerOfARefusedFileDoesNotBreakTheNext() {
        Path bad = RouteDir.write(folder, "a", """
                - errorHandler:
                    deadLetterChannel: {deadLetterUri: "nope:x"}
                """ + ROUTE);
        Path good = RouteDir.write(folder, "b", ROUTE);

        assertThat(Invocation.of("routes", "validate", folder).out())
                .contains("ok       " + good, "error    " + bad + ":2: no component has the scheme");
    }
}
