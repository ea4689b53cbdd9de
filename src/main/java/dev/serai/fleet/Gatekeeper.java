package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import java.util.Comparator;
import java.util.List;

/** What Serai knows of Gatekeeper's two kinds of object. */
final class Gatekeeper {
    static final Kind TEMPLATE = Kind.parse("ConstraintTemplate.templates.gatekeeper.sh");
    static final String CONSTRAINTS = "constraints.gatekeeper.sh";

    private Gatekeeper() {}

    /** The kind of constraint that a template defines. */
    static String kindDefinedBy(Json template) {
        return template.get("spec", "crd", "spec", "names", "kind").text();
    }

    /**
     * What Gatekeeper's pods say of an object's present generation.
     *
     * @param accepted whether some pod has reported, and all that have did so for this generation and without an error
     * @param error the first; empty if there is none
     */
    record Verdict(boolean accepted, String error, long violations) {
        static final Verdict NONE = new Verdict(false, "", 0);

        static Verdict of(Json object) {
            try {
                long generation = Metadata.of(object).generation();
                List<Json> pods = object.get("status", "byPod").items();
                List<Json> current = pods.stream()
                        .filter(pod -> pod.get("observedGeneration").integer(0) == generation)
                        .toList();
                String error = current.stream()
                        .flatMap(pod -> pod.get("errors").items().stream())
                        .map(each -> each.get("code").text("error") + ": "
                                + each.get("message").text())
                        .min(Comparator.naturalOrder())
                        .orElse("");
                return new Verdict(
                        !pods.isEmpty() && current.size() == pods.size() && error.isEmpty(),
                        error,
                        Math.max(
                                0,
                                Math.min(
                                        Integer.MAX_VALUE,
                                        object.get("status", "totalViolations").integer(0))));
            } catch (MalformedException e) {
                return new Verdict(false, String.valueOf(e.getMessage()), 0);
            }
        }
    }
}
