package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;

/** Commands for tests outside this package. */
public final class Commands {
    private Commands() {}

    /** What the command prints, which must succeed. */
    public static String output(String words, String... flags) {
        Invocation run = Invocation.of(
                Stream.concat(Stream.of(words.split(" ")), Stream.of(flags)).toArray());
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return run.out();
    }
}
