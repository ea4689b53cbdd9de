package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Scope;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Where the API serves things. Names come from users' objects, so each is escaped. */
final class ApiPaths {
    private ApiPaths() {}

    static String group(String group) {
        return group.isEmpty() ? "/api" : "/apis/" + escaped(group);
    }

    static String collection(KindInfo info, String namespace) {
        return group(info.kind().group()) + "/" + info.version()
                + (info.namespaced() && !namespace.isEmpty() ? "/namespaces/" + escaped(namespace) : "")
                + "/" + info.plural();
    }

    static String object(KindInfo info, Ref ref) {
        return collection(info, ref.namespace()) + "/" + escaped(ref.name());
    }

    /** Ends in {@code ?} or {@code &}, ready for more parameters. */
    static String query(KindInfo info, Scope scope) {
        return collection(info, scope.namespace()) + "?"
                + (scope.name().isEmpty() ? "" : "fieldSelector=" + escaped("metadata.name=" + scope.name()) + "&")
                + (scope.selector().equals(Selector.ALL)
                        ? ""
                        : "labelSelector=" + escaped(scope.selector().toString()) + "&");
    }

    /** The further parameter, if any, of a write to that path. */
    static String validation(String path) {
        return KindInfo.isStrict(path.split("/", 4)[2]) ? "&fieldValidation=Strict" : "";
    }

    /** Kubernetes gives no object a name that would lead to another path. */
    static boolean canExist(KindInfo info, Ref ref) {
        return isSegment(ref.name()) && (!info.namespaced() || isSegment(ref.namespace()));
    }

    static void requireValid(KindInfo info, Ref ref) {
        if (!canExist(info, ref)) {
            throw new ClusterException(
                    422,
                    ref.kind().name() + " " + Text.quote(ref.qualifiedName()) + " needs a valid name"
                            + (info.namespaced() ? " and namespace" : ""));
        }
    }

    static String escaped(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private static boolean isSegment(String name) {
        return !name.matches("\\.{0,2}") && !name.contains("/") && !name.contains("%");
    }
}
