package dev.serai.readers.nginx;

import dev.serai.model.Backend;
import dev.serai.model.FieldTest;
import dev.serai.model.Key;
import dev.serai.model.Match;
import dev.serai.model.Model;
import dev.serai.model.Origin;
import dev.serai.model.RequestField;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.ingress.IngressPart;
import dev.serai.readers.ingress.TextMap;
import dev.serai.resource.FieldRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Ingresses that lend their backend to another's. The oldest for a backend counts, on every location that has it. */
record Canaries(Map<String, Canary> byBackend) {
    static final Key ALL = new Key("canaries", "");

    private static final String CANARY = NginxController.PREFIX + "canary";
    private static final String HEADER = CANARY + "-by-header";
    private static final String COOKIE = CANARY + "-by-cookie";

    record Canary(TextMap annotations, Backend backend) {}

    static boolean isCanary(IngressPart ingress) {
        return ingress.annotations().flag(CANARY, false);
    }

    static Canaries of(Installation nginx) {
        Model model = nginx.model();
        return model.memo(List.of(nginx.gateway(), ALL), () -> {
            Map<String, Canary> found = new HashMap<>();
            nginx.taken(ALL)
                    .forEach(ingress -> ingress.paths()
                            .forEach(path -> nginx.server(path.host())
                                    .winner(Server.Spot.of(path))
                                    .ifPresent(main -> found.putIfAbsent(
                                            main.backend(model).toString(),
                                            new Canary(ingress.annotations(), path.backend(model))))));
            return new Canaries(found);
        });
    }

    /** A header decides first, then a cookie, then the weight. */
    List<Rule> split(Rule rule, IngressPart ingress) {
        Backend main = rule.backends().get(0);
        Canary canary = byBackend.isEmpty() ? null : byBackend.get(main.toString());
        if (canary == null) {
            return List.of(rule);
        }
        TextMap settings = canary.annotations;
        List<Rule> rules = new ArrayList<>();
        if (settings.has(HEADER)) {
            RequestField header = RequestField.header(settings.get(HEADER));
            boolean byPattern = !settings.has(HEADER + "-value") && settings.has(HEADER + "-pattern");
            TextMatch value = byPattern
                    ? TextMatch.regex(".*(?:" + settings.get(HEADER + "-pattern") + ").*")
                    : TextMatch.exact(settings.has(HEADER + "-value") ? settings.get(HEADER + "-value") : "always");
            rules.add(narrowed(
                    Location.Extra.CANARY_HEADER.beside(rule, ingress),
                    rule,
                    header.is(value),
                    canary.backend,
                    settings.field(HEADER)));
            if (!byPattern && !settings.has(HEADER + "-value")) {
                rules.add(narrowed(
                        Location.Extra.MAIN_HEADER.beside(rule, ingress),
                        rule,
                        header.is(TextMatch.exact("never")),
                        main,
                        settings.field(HEADER)));
            }
        }
        if (settings.has(COOKIE)) {
            RequestField cookie = new RequestField(RequestField.Type.COOKIE, settings.get(COOKIE));
            rules.add(narrowed(
                    Location.Extra.CANARY_COOKIE.beside(rule, ingress),
                    rule,
                    cookie.is(TextMatch.exact("always")),
                    canary.backend,
                    settings.field(COOKIE)));
            rules.add(narrowed(
                    Location.Extra.MAIN_COOKIE.beside(rule, ingress),
                    rule,
                    cookie.is(TextMatch.exact("never")),
                    main,
                    settings.field(COOKIE)));
        }
        int total = Math.max(100, settings.number(CANARY + "-weight-total", 100));
        int weight = Math.min(total, settings.number(CANARY + "-weight", 0));
        rules.add(
                weight <= 0
                        ? rule
                        : RuleDraft.of(rule)
                                .to(List.of(main.weighing(total - weight), canary.backend.weighing(weight)))
                                .because(new Origin(
                                        Origin.Aspect.BACKEND,
                                        settings.field(CANARY + "-weight"),
                                        "give the rule both backends, with these weights"))
                                .rule());
        return rules;
    }

    private static Rule narrowed(RuleDraft draft, Rule rule, FieldTest test, Backend backend, FieldRef cause) {
        Match match = rule.matches().get(0);
        return draft.matching(List.of(match.with(match.path(), List.of(test))))
                .to(List.of(backend))
                .because(new Origin(Origin.Aspect.BACKEND, cause, "add a rule that also matches the " + test.field()))
                .rule();
    }
}
