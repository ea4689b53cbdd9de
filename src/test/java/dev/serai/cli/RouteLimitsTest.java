package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.RouteDir;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Routes that cannot be made safe, or would never end. */
class RouteLimitsTest {
    private static final List<String> DECIDING = List.of(
            "cluster:condition?type=A&status=True&reason=B&message=c",
            "cluster:status",
            "cluster:finalizer?add=example.com/held",
            "cluster:apply?kind=ConfigMap&owned=true",
            "cluster:patch?path=/a&value=b",
            "cluster:deny?message=no");

    @TempDir
    Path routes;

    @TempDir
    Path manifests;

    static Stream<Arguments> decisionsThatNobodyAwaits() {
        return Stream.of("wireTap: direct:aside", "to: seda:aside")
                .flatMap(send -> DECIDING.stream().map(step -> Arguments.of(send, step)));
    }

    @ParameterizedTest
    @MethodSource("decisionsThatNobodyAwaits")
    void aDecisionThatThePassWouldNotWaitForIsRefusedAtItsLine(String send, String step) {
        boolean admits = step.matches("cluster:(patch|deny).*");
        Path file = RouteDir.write(routes, "mine", """
                - from:
                    uri: %s
                    steps:
                      - %s
                - from:
                    uri: %s
                    steps:
                      - to: %s
                """.formatted(
                        admits ? "cluster:admit?kind=ServiceAccount&path=/a" : "cluster:watch?kind=ServiceAccount",
                        send.replace("wireTap: direct:aside", "wireTap: {uri: 'direct:aside'}"),
                        send.substring(send.indexOf(' ') + 1),
                        step));

        Checked checked = check();

        assertThat(checked.status()).isEqualTo(2);
        assertThat(checked.err())
                .contains(file + ":8", step.replaceFirst("\\?.*", ""), "the pass may end before it runs", file + ":4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {to: {id: again, uri: "direct:work"}}                                              | step again of route work | 200 deep
            {loop: {doWhile: true, constant: true, steps: [{setBody: {id: spin, constant: x}}]}} | step spin of route work  | 100000 rounds
            {delay: {id: nap, constant: 600000, asyncDelayed: false}}                          | step nap of route work   | pass-seconds
            {delay: {id: nap, constant: 600000}}                                               | step nap of route work   | pass-seconds
            {setBody: {id: count, jq: "try (reduce range(1e15) as $i (0; . + 1)) catch 0"}}    | step count of route work | pass-seconds
            {setBody: {id: deep, jq: "def f: [f]; f"}}                                         | step deep of route work  | stack
            """)
    void checkNamesAStepThatWouldNeverEndEvenIfTheRouteCatchesEverything(String step, String place, String limit) {
        for (String from : List.of("cluster:watch?kind=ServiceAccount", "cluster:admit?kind=ServiceAccount&path=/a")) {
            RouteDir.write(routes, "mine", """
                    - from:
                        uri: %s
                        steps:
                          - doTry: {steps: [{to: "direct:work"}], doCatch: [{exception: [java.lang.Throwable], steps: [{log: fine}]}]}
                    - route: {id: work, from: {uri: "direct:work", steps: [%s]}}
                    """.formatted(from, step));

            Checked checked = check("-ppass-seconds=" + (limit.equals("pass-seconds") ? 1 : 120));

            assertThat(checked.status()).as(from + checked.out()).isEqualTo(2);
            assertThat(checked.err()).contains(place, limit);
        }
    }

    @Test
    void aFlagWithTwoValuesIsRefusedAndOneRepeatedIsNot() {
        Invocation twice = Invocation.of("routes", "rbac", "--operator-namespace=a", "--operator-namespace=b");

        assertThat(twice.status()).isEqualTo(2);
        assertThat(twice.err()).contains("--operator-namespace is given as \"a\" and as \"b\"");
        assertThat(Invocation.of("routes", "rbac", "--operator-namespace=a", "--operator-namespace=a")
                        .status())
                .isZero();
    }

    private Checked check(String... more) {
        RouteDir.write(
                manifests, "account", "{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: a}}");
        return Checked.run(Stream.concat(Stream.of("-f", manifests, "--routes", routes, "--jobs=mine"), Stream.of(more))
                .toArray());
    }
}
