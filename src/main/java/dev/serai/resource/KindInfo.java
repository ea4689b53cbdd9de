package dev.serai.resource;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a cluster serves a kind.
 *
 * @param hasStatus whether status is a subresource, written apart from the rest
 * @param revision changes whenever the kind's schema may have
 */
public record KindInfo(
        Kind kind,
        String version,
        String plural,
        boolean namespaced,
        boolean hasStatus,
        List<String> shortNames,
        String revision) {
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,6})(?:(alpha|beta)(\\d{1,6}))?");

    /**
     * Whether a write to that API group is refused if the server would drop a field. Without the field, one of
     * Gatekeeper's objects checks less or matches more than was meant, and nothing shows it.
     */
    public static boolean isStrict(String group) {
        return group.endsWith(".gatekeeper.sh");
    }

    public static Kind definedBy(Json crd) {
        return new Kind(
                crd.get("spec", "names", "kind").text(),
                crd.get("spec", "group").text());
    }

    /** At the version that kubectl would use; empty if the CRD serves none. */
    public static Optional<KindInfo> of(Json crd) {
        Json spec = crd.get("spec");
        return spec.get("versions").items().stream()
                .filter(version -> version.get("served").bool())
                .max(Comparator.comparingLong(
                        version -> priority(version.get("name").text())))
                .map(version -> new KindInfo(
                        definedBy(crd),
                        version.get("name").text(),
                        spec.get("names", "plural").text(),
                        spec.get("scope").text().equals("Namespaced"),
                        version.get("subresources", "status").exists(),
                        spec.get("names", "shortNames").texts(),
                        crd.get("metadata", "uid").text() + "/"
                                + crd.get("metadata", "generation").integer(0)));
    }

    // Kubernetes ranks stable above beta above alpha, and then by the numbers.
    private static long priority(String version) {
        Matcher parts = VERSION.matcher(version);
        if (!parts.matches()) {
            return 0;
        }
        long stability = parts.group(2) == null ? 3 : parts.group(2).equals("beta") ? 2 : 1;
        long minor = parts.group(3) == null ? 0 : Long.parseLong(parts.group(3));
        return stability << 40 | Long.parseLong(parts.group(1)) << 20 | minor;
    }

    /** As kubectl: the kind, its plural or a short name, alone or with the group, or with a version and the group. */
    public boolean isCalled(String typed) {
        return Stream.concat(Stream.of(kind.name(), plural), shortNames.stream())
                .flatMap(name -> Stream.of(name, name + "." + kind.group(), name + "." + version + "." + kind.group()))
                .anyMatch(typed::equalsIgnoreCase);
    }

    public String apiVersion() {
        return kind.group().isEmpty() ? version : kind.group() + "/" + version;
    }

    /** Makes a kind up from one of its objects. */
    public static KindInfo guessed(Ref object, String version) {
        Kind kind = object.kind();
        return new KindInfo(
                kind,
                version,
                kind.name().toLowerCase(Locale.ROOT) + "s",
                !object.namespace().isEmpty(),
                true,
                List.of(),
                "");
    }
}
