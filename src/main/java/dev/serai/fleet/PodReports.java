package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Gatekeeper's pods say of an object's present generation.
 *
 * @param loaded whether some pod has reported on it, and none with an error
 * @param byAll whether no pod is still at an earlier one
 * @param byWebhook whether one of them serves admission
 * @param byGenerator whether one of them makes ValidatingAdmissionPolicies. No other notices CEL that does not compile.
 * @param error the first that trying again would not mend; empty if there is none
 * @param violations empty before the first audit
 */
record PodReports(
        boolean loaded, boolean byAll, boolean byWebhook, boolean byGenerator, String error, OptionalLong violations) {
    static final PodReports NONE = new PodReports(false, false, false, false, "", OptionalLong.empty());

    /** Gatekeeper also reports its own lost races and failed requests as errors of a template, and then tries again. */
    private static final Pattern PASSING = Pattern.compile(
            "has been modified|\" already exists|not found"
                    + "|timed out|[tT]imeout(:|$)|deadline exceeded|context canceled|connection re(fused|set)|unable to handle");

    /** Said of a constraint whose template has turned policies off. The webhook enforces it all the same. */
    private static final String NO_BINDING = "cannot generate ValidatingAdmissionPolicyBinding";

    static PodReports of(Json object) {
        try {
            long generation = Metadata.of(object).generation();
            List<Json> pods = object.get("status", "byPod").items();
            List<Json> current = pods.stream()
                    .filter(pod -> pod.get("observedGeneration").integer(0) == generation)
                    .toList();
            boolean scoped =
                    "scoped".equals(object.get("spec", "enforcementAction").value());
            List<String> errors = current.stream()
                    .flatMap(pod -> pod.get("errors").items().stream())
                    .filter(each -> scoped || !each.get("message").text().startsWith(NO_BINDING))
                    .map(PodReports::words)
                    .sorted()
                    .toList();
            List<String> operations = current.stream()
                    .flatMap(pod -> pod.get("operations").texts().stream())
                    .toList();
            Json count = object.get("status", "totalViolations");
            return new PodReports(
                    !current.isEmpty() && errors.isEmpty(),
                    current.size() == pods.size(),
                    operations.contains("webhook"),
                    // Before 3.18 every pod generates, and none says so.
                    Stream.of("generate", "status", "audit").anyMatch(operations::contains),
                    errors.stream()
                            .filter(error -> error.startsWith("ingest_error")
                                    || error.contains("compilation failed")
                                    || !PASSING.matcher(error).find())
                            .findFirst()
                            .orElse(""),
                    count.exists()
                            ? OptionalLong.of(Math.max(0, Math.min(Integer.MAX_VALUE, count.integer(0))))
                            : OptionalLong.empty());
        } catch (MalformedException e) {
            return new PodReports(false, false, false, false, String.valueOf(e.getMessage()), OptionalLong.empty());
        }
    }

    // The server quotes a whole CEL expression before it says what is wrong, and the message will be cut.
    private static String words(Json error) {
        String code = error.get("code").text();
        String message = error.get("message").text().replaceAll("\\s+", " ");
        int quote = message.indexOf("Invalid value: ");
        int cause = message.indexOf("compilation failed", quote);
        return (code.isEmpty() ? "" : code + ": ")
                + (quote < 0 || cause < 0 ? message : message.substring(0, quote) + message.substring(cause));
    }

    /** Not by all, since the entry of a dead pod stays for as long as the Pod object does. */
    boolean accept(Wish template) {
        return loaded && (byGenerator || !template.hasCel());
    }

    boolean enforce() {
        return loaded && byAll && byWebhook;
    }
}
