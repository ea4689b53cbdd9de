package dev.serai.readers.nginx;

import dev.serai.model.Origin;
import dev.serai.model.PathEdit;
import dev.serai.model.UrlChange;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.ingress.TextMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The annotations that redirect the requests of a location, or rewrite them. */
record UrlAnnotations(TextMap annotations, String path) {
    static final String REWRITE = NginxController.PREFIX + "rewrite-target";

    private static final String VHOST = NginxController.PREFIX + "upstream-vhost";
    private static final String TEMPORAL = NginxController.PREFIX + "temporal-redirect";
    private static final String PERMANENT = NginxController.PREFIX + "permanent-redirect";
    private static final Pattern URL = Pattern.compile(
            "(?:(?<scheme>https?)|\\$scheme)://(?:(?<host>[\\w.-]+)|\\$host)(?::(?<port>\\d{1,5}))?(?<rest>.*)");

    static boolean rewrites(TextMap annotations, String path) {
        return annotations.has(REWRITE) && !annotations.get(REWRITE).equals(path);
    }

    void apply(RuleDraft rule) {
        if (annotations.has(TEMPORAL)) {
            redirect(rule, TEMPORAL, annotations.number(TEMPORAL + "-code", 302));
        } else if (annotations.has(PERMANENT)) {
            redirect(rule, PERMANENT, annotations.number(PERMANENT + "-code", 301));
        } else if (annotations.has(REWRITE)
                && URL.matcher(annotations.get(REWRITE)).matches()) {
            redirect(rule, REWRITE, 302);
        } else if (rewrites(annotations, path)) {
            rule.rewriting(change(rule, REWRITE, "", annotations.get(VHOST), 0, annotations.get(REWRITE), 0))
                    .because(new Origin(
                            Origin.Aspect.REWRITE,
                            annotations.field(REWRITE),
                            annotations.get(REWRITE).contains("$")
                                    ? "add a URLRewrite with replacePrefixMatch, or the gateway's own rewrite by pattern"
                                    : "it replaces the whole path; add a URLRewrite with replaceFullPath"));
        } else if (annotations.has(VHOST)) {
            rule.rewriting(UrlChange.toHost(annotations.get(VHOST), 0))
                    .because(new Origin(
                            Origin.Aspect.REWRITE, annotations.field(VHOST), "add a URLRewrite with that hostname"));
        }
    }

    private void redirect(RuleDraft rule, String name, int status) {
        Matcher url = URL.matcher(annotations.get(name));
        rule.redirecting(
                        url.matches()
                                ? change(
                                        rule,
                                        name,
                                        Objects.toString(url.group("scheme"), ""),
                                        Objects.toString(url.group("host"), ""),
                                        Integer.parseInt(Objects.toString(url.group("port"), "0")),
                                        url.group("rest"),
                                        status)
                                : change(rule, name, "", "", 0, annotations.get(name), status))
                .because(new Origin(
                        Origin.Aspect.REDIRECT,
                        annotations.field(name),
                        "add a RequestRedirect to that URL, with statusCode " + status));
    }

    private UrlChange change(
            RuleDraft rule, String name, String scheme, String host, int port, String target, int status) {
        if (!target.contains("$") || target.equals("$request_uri")) {
            return new UrlChange(scheme, host, port, target.contains("$") ? null : target, null, status, List.of());
        }
        Optional<PathEdit> edit = PathEdit.Substitution.of("(?i)^(?:" + path + ").*", target);
        if (edit.isEmpty()) {
            rule.unmodelled(annotations.field(name), "the path that " + name + " makes is not known");
        }
        return new UrlChange(
                scheme, host, port, null, null, status, edit.stream().toList());
    }
}
