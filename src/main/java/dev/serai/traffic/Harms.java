package dev.serai.traffic;

import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Collects harms, and keeps the first of each that an object has for one reason and cause. */
final class Harms {
    enum Reason {
        AUTHENTICATION("AuthPolicyLost", Finding.Severity.ERROR),
        AUTHORIZATION("AuthPolicyLost", Finding.Severity.ERROR),
        RATE_LIMIT("RateLimitPolicyLost", Finding.Severity.ERROR),
        CLIENT_TLS("MTLSLost", Finding.Severity.ERROR),
        BACKEND_TLS("BackendTLSLost", Finding.Severity.ERROR),
        TRAFFIC("TrafficLost", Finding.Severity.ERROR),
        UNKNOWN("ProtectionUnknown", Finding.Severity.WARNING),
        EXPOSED("NewlyExposed", Finding.Severity.WARNING);

        private final String word;
        private final Finding.Severity severity;

        Reason(String word, Finding.Severity severity) {
            this.word = word;
            this.severity = severity;
        }
    }

    private record Key(Ref object, Reason reason, String cause) {}

    private final Side after;
    private final Map<Key, Harm> harms = new LinkedHashMap<>();

    Harms(Side after) {
        this.after = after;
    }

    /** @param message the rest of a sentence that starts with the witness; asked for only if the harm is new */
    void add(Ref object, Reason reason, String cause, Delivery witness, Supplier<String> message) {
        harms.computeIfAbsent(new Key(object, reason, cause), key -> {
            String command = after.command(witness.gateway(), witness.request());
            String headers = witness.request().headers().entrySet().stream()
                    .map(header -> " with " + header.getKey() + ": " + header.getValue())
                    .collect(Collectors.joining(" and"));
            String text = witness.request() + headers + " " + message.get() + ". See `" + command + "`";
            return new Harm(
                    new Finding(object, reason.severity, reason.word, text),
                    witness.gateway(),
                    witness.request(),
                    command,
                    cause);
        });
    }

    /** A policy that gave an object both authentication and authorization is one loss. */
    List<Harm> all() {
        return harms.entrySet().stream()
                .filter(each -> each.getKey().reason != Reason.AUTHORIZATION
                        || !harms.containsKey(
                                new Key(each.getKey().object, Reason.AUTHENTICATION, each.getKey().cause)))
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparing(Harm::finding))
                .toList();
    }

    static String named(Collection<Ref> objects) {
        return objects.stream().map(Ref::toString).collect(Collectors.joining(" and "));
    }
}
