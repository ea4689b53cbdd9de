package dev.serai.readers.traefik;

import dev.serai.model.Doubt;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Origin;
import dev.serai.model.PathEdit;
import dev.serai.model.Protection;
import dev.serai.model.Rule;
import dev.serai.model.Scheme;
import dev.serai.model.UrlChange;
import dev.serai.policy.Remark;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.readers.policies.PolicyStack;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The middlewares of one router. The catalogue says which are guards; this follows those that change the URL. */
final class Middlewares {
    private static final int MOST = 1000;

    private final Model model;
    private final TraefikRouter router;
    private final PolicyStack stack;
    private final List<Ref> inOrder = new ArrayList<>(0);

    Middlewares(Model model, TraefikRouter router, Links links) {
        this.model = model;
        this.router = router;
        this.stack = new PolicyStack(model);
        Rule rule = router.rule();
        router.doubts().forEach(doubt -> stack.remark(Remark.of(null, doubt)));
        for (String name : router.middlewares()) {
            Ref middleware = TraefikReader.resolve(
                    model, TraefikReader.MIDDLEWARE, name, rule.route().namespace());
            if (middleware.namespace().isEmpty()) {
                stack.remark(Remark.of(
                        null,
                        new Doubt(
                                middleware,
                                "the middleware " + name + " is not from Kubernetes, and may be any guard",
                                Protection.OF_REQUESTS,
                                false)));
            } else {
                stack.called(rule.node(), middleware, rule.source(), links);
            }
            follow(middleware, new HashSet<>());
        }
    }

    private void follow(Ref middleware, Set<Ref> within) {
        if (inOrder.size() < MOST && within.add(middleware)) {
            inOrder.add(middleware);
            if (model.part(middleware) instanceof PolicyPart part) {
                part.policy().includes().forEach(next -> follow(next, within));
            }
            within.remove(middleware);
        }
    }

    PolicyStack stack() {
        return stack;
    }

    Rule rule(Scheme scheme) {
        RuleDraft rule = RuleDraft.of(router.rule()).to(router.backends(model));
        List<PathEdit> edits = new ArrayList<>(0);
        for (Ref middleware : inOrder) {
            rule.showing("Middleware", middleware.qualifiedName());
            Json spec = model.part(middleware) instanceof PolicyPart part
                    ? part.policy().settings()
                    : Json.ABSENT;
            FieldRef source = new FieldRef(middleware, "spec");
            try {
                Json redirect = spec.get("redirectScheme");
                if (redirect.exists() && !redirect.get("scheme").text().equals(scheme.toString())) {
                    String port = String.valueOf(redirect.get("port").value());
                    int status = redirect.get("permanent").bool() ? 301 : 302;
                    return rule.redirecting(new UrlChange(
                                    redirect.get("scheme").text(),
                                    "",
                                    port.matches("\\d{1,5}") ? Integer.parseInt(port) : 0,
                                    null,
                                    null,
                                    status,
                                    edits))
                            .because(new Origin(
                                    Origin.Aspect.REDIRECT,
                                    source.child("redirectScheme"),
                                    "add a RequestRedirect with that scheme and statusCode " + status))
                            .rule();
                }
                int before = edits.size();
                if (!edit(spec, edits)) {
                    rule.unmodelled(
                            source,
                            middleware + " may redirect or rewrite the request, in a way that Serai does not follow");
                } else if (edits.size() > before) {
                    rule.because(new Origin(Origin.Aspect.REWRITE, source, "add a URLRewrite that does the same"));
                }
            } catch (MalformedException e) {
                rule.unmodelled(source, middleware + " cannot be read: " + e.getMessage());
            }
        }
        return (edits.isEmpty() ? rule : rule.rewriting(new UrlChange("", "", 0, null, null, 0, List.copyOf(edits))))
                .rule();
    }

    /** @return false if it does something to the URL that is not followed */
    private static boolean edit(Json spec, List<PathEdit> edits) {
        if (spec.get("stripPrefix").exists()) {
            edits.add(new PathEdit.Start(spec.get("stripPrefix", "prefixes").texts(), ""));
        } else if (spec.get("addPrefix").exists()) {
            edits.add(new PathEdit.Start(
                    List.of(""), spec.get("addPrefix", "prefix").text()));
        } else if (spec.get("replacePath").exists()) {
            return substitute("^.*", spec.get("replacePath", "path").text(), edits);
        } else if (spec.get("replacePathRegex").exists()) {
            return substitute(
                    spec.get("replacePathRegex", "regex").text().strip(),
                    spec.get("replacePathRegex", "replacement").text().strip(),
                    edits);
        } else if (spec.get("stripPrefixRegex").exists()) {
            return substitute(
                    "^(?:"
                            + String.join(
                                    "|", spec.get("stripPrefixRegex", "regex").texts()) + ")",
                    "",
                    edits);
        }
        return !spec.get("redirectRegex").exists();
    }

    private static boolean substitute(String expression, String template, List<PathEdit> edits) {
        return PathEdit.Substitution.of(expression, template).map(edits::add).isPresent();
    }
}
