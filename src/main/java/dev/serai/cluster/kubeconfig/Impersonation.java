package dev.serai.cluster.kubeconfig;

import dev.serai.resource.Json;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Whom a user acts as.
 *
 * @param user empty if the user acts as no one else
 */
record Impersonation(String user, String uid, List<String> groups, Map<String, List<String>> extra) {
    static final Impersonation NONE = new Impersonation("", "", List.of(), Map.of());

    static Impersonation of(KubeconfigEntry user) {
        Map<String, List<String>> extra = new LinkedHashMap<>();
        user.get("as-user-extra").fields().forEach((key, values) -> extra.put(key, values(values)));
        Impersonation as = new Impersonation(
                value(user.get("as")), value(user.get("as-uid")), values(user.get("as-groups")), extra);
        if (as.user.isEmpty() && !as.equals(NONE)) {
            String field = !as.uid.isEmpty() ? "as-uid" : as.groups.isEmpty() ? "as-user-extra" : "as-groups";
            throw user.get(field).malformed("is given without as; name the user to act as");
        }
        return as;
    }

    private static List<String> values(Json list) {
        return list.items().stream().map(Impersonation::value).toList();
    }

    // HTTP trims a header, and the server takes an empty one for no impersonation at all.
    private static String value(Json field) {
        String text = field.text();
        if (text.chars().anyMatch(Character::isISOControl) || !text.isEmpty() && text.isBlank()) {
            throw field.malformed("is blank, or holds a line break or another control character");
        }
        return text.replaceAll("^ +| +$", "");
    }

    void addHeaders(BiConsumer<String, String> headers) {
        if (!user.isEmpty()) {
            headers.accept("Impersonate-User", utf8(user));
        }
        if (!uid.isEmpty()) {
            headers.accept("Impersonate-Uid", utf8(uid));
        }
        groups.forEach(group -> headers.accept("Impersonate-Group", utf8(group)));
        extra.forEach((key, values) ->
                values.forEach(value -> headers.accept("Impersonate-Extra-" + escape(key), utf8(value))));
    }

    // Netty writes one byte for each character of a header, and the server reads UTF-8.
    private static String utf8(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    // A key such as example.com/team is no header name, so the server decodes percent escapes in it.
    private static String escape(String key) {
        return URLEncoder.encode(key, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
