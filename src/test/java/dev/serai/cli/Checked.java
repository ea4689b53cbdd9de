package dev.serai.cli;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Ref;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One run of {@code serai check} in this JVM. */
public record Checked(int status, String out, String err) {
    public static Checked run(Object... flags) {
        Invocation ran = Invocation.of(
                Stream.concat(Stream.of("check"), Arrays.stream(flags)).toArray());
        return new Checked(ran.status(), ran.out(), ran.err());
    }

    public Json json() {
        if (out.isEmpty()) {
            throw new AssertionError("check printed nothing but: " + err);
        }
        return JsonText.parse(out);
    }

    /** Such as {@code error Conflicted edge/partner-trial}. */
    List<String> findings() {
        return json().get("findings").items().stream()
                .map(finding -> finding.get("severity").text() + " "
                        + finding.get("reason").text() + " "
                        + finding.get("object").text().replaceFirst(".*:", ""))
                .toList();
    }

    /** Such as {@code Conflicted examples/shop/tls.yaml:14}. */
    List<String> sources() {
        return json().get("findings").items().stream()
                .map(finding -> finding.get("reason").text() + " "
                        + finding.get("source").text())
                .toList();
    }

    /** @param ref such as {@code Gateway edge/public} */
    Json object(String ref) {
        return json().get("objects").items().stream()
                .filter(object -> Ref.of(object).toString().equals(ref))
                .findFirst()
                .orElseThrow(() -> new AssertionError(ref + " is not in " + out));
    }
}
