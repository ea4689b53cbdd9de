package dev.serai.readers.core;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grant;
import dev.serai.gatewayapi.Grants;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the namespaces of a model allow each other. */
public final class Tenancy {
    record NamespacePart(Resource source, Map<String, String> labels) implements Part {}

    record GrantPart(Resource source, Grant grant) implements Part {
        @Override
        public List<Key> keys() {
            return List.of(grantsIn(ref().namespace()));
        }
    }

    private Tenancy() {}

    public static Ref namespaceOf(Ref object) {
        return new Ref(Kind.NAMESPACE, "", object.namespace());
    }

    /** Of an object's Namespace; null if there is no such object. */
    public static @Nullable Map<String, String> labels(Model model, Ref object) {
        return model.part(namespaceOf(object)) instanceof NamespacePart namespace ? namespace.labels : null;
    }

    public static boolean permits(Model model, Ref from, Ref to) {
        if (from.namespace().equals(to.namespace())) {
            return true;
        }
        Key key = grantsIn(to.namespace());
        return model.memo(
                        key,
                        () -> new Grants(model.find(key, GrantPart.class)
                                .map(GrantPart::grant)
                                .toList()))
                .permits(from, to);
    }

    /**
     * As {@link #permits}, with a finding if not. Where nothing is seen of the other namespace, the grant may be kept
     * with its files, so that is only a warning.
     *
     * @param seen whether what it refers to is known to be there
     */
    public static boolean check(Model model, FieldRef from, Ref to, boolean seen, Links links) {
        if (permits(model, from.object(), to)) {
            return true;
        }
        if (!model.unreadable().contains(GatewayApi.REFERENCE_GRANT)) {
            links.finding(Finding.of(
                    from,
                    seen || labels(model, to) != null ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                    Reason.RefNotPermitted,
                    to + " is in another namespace; " + Grants.remedy(from.object(), to)));
        }
        return false;
    }

    /** Tells of an object that is surely absent. @param remedy the field to correct, in words */
    public static void missing(Model model, FieldRef from, Ref to, Reason reason, String remedy, Links links) {
        if (model.lacks(to)) {
            links.finding(Finding.warning(from, reason, to + " was not found; create it, or correct " + remedy)
                    .causedBy(to.toString(), List.of(FieldRef.of(to))));
        }
    }

    private static Key grantsIn(String namespace) {
        return new Key("grants", namespace);
    }
}
