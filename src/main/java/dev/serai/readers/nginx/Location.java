package dev.serai.readers.nginx;

import dev.serai.model.Guards;
import dev.serai.model.Listener;
import dev.serai.model.Origin;
import dev.serai.model.Protection;
import dev.serai.model.RegexTree;
import dev.serai.model.Rule;
import dev.serai.model.Scheme;
import dev.serai.model.TextMatch;
import dev.serai.model.UrlChange;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.ingress.Annotations;
import dev.serai.readers.ingress.IngressPart;
import dev.serai.readers.ingress.IngressPath;
import dev.serai.readers.ingress.TextMap;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One path of a server, with the annotations of its Ingress. */
final class Location {
    private static final String USE_REGEX = NginxController.PREFIX + "use-regex";
    private static final String FORCE_HTTPS = "force-ssl-redirect";
    private static final String TO_HTTPS = "ssl-redirect";

    private final Server server;
    private final Installation nginx;
    private final IngressPart ingress;
    private final TextMap own;
    private final @Nullable IngressPath path;
    private final Server.Spot spot;
    private final Annotations annotations;
    private final Rule rule;

    /** The rules that an Ingress gets beside those that it writes. */
    enum Extra {
        SLASH,
        APP_ROOT,
        WWW,
        CANARY_HEADER,
        MAIN_HEADER,
        CANARY_COOKIE,
        MAIN_COOKIE;

        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** One that no other rule of the Ingress has. */
        int place(IngressPart ingress, int written) {
            return (ordinal() + 1) * (ingress.paths().size() + 1) + written;
        }

        RuleDraft beside(Rule rule, IngressPart ingress) {
            return RuleDraft.of(rule).named(rule.name() + "-" + word(), place(ingress, rule.place()));
        }
    }

    /** @param path null for the location {@code /} of a server that has no backend for it */
    Location(Server server, IngressPart ingress, @Nullable IngressPath path) {
        this.server = server;
        this.nginx = server.nginx();
        this.ingress = ingress;
        this.own = ingress.annotations();
        this.path = path;
        this.spot = path == null ? new Server.Spot("/", false) : Server.Spot.of(path);
        this.annotations = LocationGuards.of(server, own, spot.path());
        RuleDraft draft = path == null
                ? new RuleDraft(new FieldRef(ingress.ref(), "spec.rules"), ingress.seniority(), 0)
                        .named("default", ingress.paths().size())
                        .ranked(Integer.MIN_VALUE)
                : path.draft(nginx.model());
        server.patterns().ifPresentOrElse(cause -> matchPattern(draft, cause), () -> matchPlainly(draft));
        annotations.origins().forEach(draft::because);
        new UrlAnnotations(own, spot.path()).apply(draft);
        this.rule = draft.rule();
    }

    /** The annotation by which a location turns its whole host to patterns; null if it does not. */
    static @Nullable FieldRef asksForPatterns(TextMap annotations, String path) {
        if (annotations.flag(USE_REGEX, false)) {
            return annotations.field(USE_REGEX);
        }
        return UrlAnnotations.rewrites(annotations, path) ? annotations.field(UrlAnnotations.REWRITE) : null;
    }

    static boolean forcesHttps(Installation nginx, TextMap annotations) {
        return annotations.flag(
                NginxController.PREFIX + FORCE_HTTPS, nginx.keys().flag(FORCE_HTTPS, false));
    }

    private void matchPlainly(RuleDraft draft) {
        String text = spot.path();
        if (!spot.exact() && text.length() > 1 && text.endsWith("/")) {
            draft.matching(TextMatch.starts(text), text.length());
        }
    }

    private void matchPattern(RuleDraft draft, FieldRef cause) {
        String text = spot.path();
        if (text.equals("/") && spot.exact()) {
            // The server's own location / is the same pattern, and comes first.
            draft.matching(List.of());
            return;
        } else if (text.equals("/")) {
            draft.matching(TextMatch.regex("(?i)(?:/).*"), 1);
            return;
        }
        // A plain prefix is split in two, and the half without the slash is left to an Exact path that is there.
        boolean belowOnly = !spot.exact()
                && !text.endsWith("/")
                && asksForPatterns(own, text) == null
                && server.winner(new Server.Spot(text, true)).isPresent();
        TextMatch pattern = TextMatch.regex("(?i)(?:" + text + (belowOnly ? "/" : "") + ").*");
        if (text.contains("|")
                && TextMatch.regex(text).tree() instanceof RegexTree.Choice choice
                && choice.options().size() > 1) {
            // The anchor binds only the first alternative.
            pattern = TextMatch.regex(pattern.value() + "|.*(?:^" + text + ").*");
        }
        if (pattern.fault().isPresent()) {
            String start = text.replaceFirst("(?s)(?:.[?*{]|[^\\w/-]).*", "");
            pattern = TextMatch.regex("(?i)(?:" + start + ").*");
            draft.unmodelled(
                    cause,
                    "the pattern " + Text.quote(text) + " is beyond RE2, and is taken to match all that starts with "
                            + Text.quote(start));
            annotations.cloud(
                    own, USE_REGEX, Protection.ALL, true, "write the pattern without look-arounds and back-references");
        }
        draft.matching(pattern, text.length())
                .because(
                        new Origin(
                                Origin.Aspect.MATCH,
                                cause,
                                "it makes each path of the host a pattern that ignores case and has no end; match the RegularExpression (?i)PATH.* instead"));
    }

    List<Rule> rules(Scheme scheme) {
        List<Rule> rules = new ArrayList<>(1);
        Optional<FieldRef> upgrade = scheme == Scheme.HTTP && rule.redirect() == null ? upgrade() : Optional.empty();
        if (upgrade.isPresent()) {
            int status = nginx.keys().number("http-redirect-code", 308);
            rules.add(RuleDraft.of(rule)
                    .redirecting(UrlChange.toHttps(status))
                    .because(new Origin(
                            Origin.Aspect.REDIRECT,
                            upgrade.get(),
                            "attach the route to the HTTPS listener alone, and give the HTTP one a RequestRedirect with scheme https and statusCode "
                                    + status))
                    .rule());
        } else if (rule.redirect() != null || rule.matches().isEmpty()) {
            rules.add(rule);
        } else if (path != null) {
            rules.addAll(Canaries.of(nginx).split(rule, ingress));
        }
        if (addsSlash()) {
            String bare = spot.path().substring(0, spot.path().length() - 1);
            rules.add(Extra.SLASH
                    .beside(rule, ingress)
                    .matching(TextMatch.exact(bare), bare.length())
                    .redirecting(UrlChange.toPath(spot.path(), 301))
                    .because(
                            new Origin(
                                    Origin.Aspect.REDIRECT,
                                    rule.source(),
                                    "nginx adds the final slash; add a rule for the exact path without it, with a RequestRedirect that has statusCode 301"))
                    .rule());
        }
        return rules;
    }

    /** The setting that sends plain requests on to HTTPS. */
    private Optional<FieldRef> upgrade() {
        if (nginx.lists("no-tls-redirect-locations", spot.path())) {
            return Optional.empty();
        }
        if (forcesHttps(nginx, own)) {
            return Optional.of(
                    own.has(NginxController.PREFIX + FORCE_HTTPS)
                            ? own.field(NginxController.PREFIX + FORCE_HTTPS)
                            : nginx.keys().field(FORCE_HTTPS));
        }
        return server.certificate()
                .filter(any ->
                        own.flag(NginxController.PREFIX + TO_HTTPS, nginx.keys().flag(TO_HTTPS, true)));
    }

    /** Of the locations with this path, only the one that wins it does. */
    private boolean addsSlash() {
        String text = spot.path();
        if (text.length() < 2 || !text.endsWith("/") || server.patterns().isPresent()) {
            return false;
        }
        String bare = text.substring(0, text.length() - 1);
        return server.winner(new Server.Spot(text, true))
                        .or(() -> server.winner(spot))
                        .equals(Optional.ofNullable(path))
                && server.winner(new Server.Spot(bare, true)).isEmpty()
                && server.winner(new Server.Spot(bare, false)).isEmpty();
    }

    /** A redirect comes before every guard. @param of one of its {@link #rules} */
    Guards guards(Listener listener, Rule of) {
        if (of.redirect() == null) {
            return annotations.guards(listener, nginx.caveats());
        }
        boolean cutsSlash = rule.redirect() == null
                && of.redirect().scheme().equals("https")
                && !own.flag(NginxController.PREFIX + "preserve-trailing-slash", false);
        return OwnGuards.over(
                OwnGuards.NONE,
                OwnGuards.caveats(
                        cutsSlash
                                ? List.of("ingress-nginx cuts a final slash from the path when it redirects to HTTPS")
                                : List.of()),
                List.of());
    }
}
