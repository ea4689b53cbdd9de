package dev.serai.cli.check;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds names that an API server would refuse. Otherwise {@code Shop} would pass as just another namespace. */
final class Names {
    private static final Pattern LABEL = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");
    private static final Pattern SUBDOMAIN = Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");

    private Names() {}

    static List<Finding> invalidIn(Manifests manifests) {
        return manifests.all().stream()
                .map(Manifest::ref)
                .flatMap(ref -> fault(ref).stream())
                .toList();
    }

    private static Optional<Finding> fault(Ref ref) {
        if (!ref.namespace().isEmpty()
                && !Placeholder.isIn(ref.namespace())
                && !LABEL.matcher(ref.namespace()).matches()) {
            return Optional.of(finding(ref, "namespace", ref.namespace()));
        }
        // Roles take almost any name, and so may a kind that Serai does not know.
        Kind kind = ref.kind();
        boolean strict = !Placeholder.isIn(ref.name())
                && !kind.group().equals("rbac.authorization.k8s.io")
                && KnownKinds.describe(kind).isPresent();
        return strict
                        && !(kind.equals(Kind.NAMESPACE) ? LABEL : SUBDOMAIN)
                                .matcher(ref.name())
                                .matches()
                ? Optional.of(finding(ref, "name", ref.name()))
                : Optional.empty();
    }

    private static Finding finding(Ref ref, String field, String value) {
        return Finding.warning(
                ref,
                "InvalidName",
                "An API server refuses the " + field + " " + Text.quote(value)
                        + "; use up to 63 lower-case letters, digits and inner hyphens");
    }
}
