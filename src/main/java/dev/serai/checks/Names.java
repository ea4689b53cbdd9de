package dev.serai.checks;

import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds names that an API server would refuse. Otherwise {@code Shop} would pass as just another namespace. */
final class Names implements Check {
    private static final Pattern LABEL = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");
    private static final Pattern SUBDOMAIN = Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");

    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        Map<String, Boolean> namespaces = new HashMap<>();
        for (Resource object : configuration.declared()) {
            Ref ref = object.ref();
            Kind kind = ref.kind();
            if (!namespaces.computeIfAbsent(ref.namespace(), name -> name.isEmpty() || fits(LABEL, name))) {
                findings.accept(finding(ref, "namespace", ref.namespace()));
            } else if (!fits(kind.equals(Kind.NAMESPACE) ? LABEL : SUBDOMAIN, ref.name())
                    // Roles take almost any name, and so may a kind that Serai does not know.
                    && !kind.group().equals("rbac.authorization.k8s.io")
                    && KnownKinds.describe(kind).isPresent()) {
                findings.accept(finding(ref, "name", ref.name()));
            }
        }
    }

    private static boolean fits(Pattern syntax, String name) {
        return syntax.matcher(name).matches() || Placeholder.isIn(name);
    }

    private static Finding finding(Ref ref, String field, String value) {
        return Finding.warning(
                new FieldRef(ref, "metadata." + field),
                Reason.InvalidName,
                "An API server refuses the " + field + " " + Text.quote(value)
                        + "; use up to 63 lower-case letters, digits and inner hyphens");
    }
}
