package dev.serai.readers.traefik;

import dev.serai.model.Backend;
import dev.serai.model.Doubt;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.Model;
import dev.serai.model.Origin;
import dev.serai.model.Protection;
import dev.serai.model.Rule;
import dev.serai.model.Scheme;
import dev.serai.model.TextMatch;
import dev.serai.readers.core.Backends;
import dev.serai.readers.core.RuleDraft;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One router, as an IngressRoute's route or an Ingress's path asks for it.
 *
 * @param rule with the matches of all its hosts, and without what its middlewares do
 * @param portNames one for each backend; empty where the port is a number
 * @param middlewares each as Traefik names it across providers, or else as {@code namespace/name}
 * @param doubts each says what may give it other requests, or other guards
 */
record TraefikRouter(
        Rule rule, RuleText text, List<String> portNames, Entry entry, List<String> middlewares, List<Doubt> doubts) {
    /**
     * Where it listens.
     *
     * @param points none for all
     * @param options the TLS options, named as the middlewares are; empty for the default ones
     */
    record Entry(List<String> points, boolean tls, String options) {
        private static final Map<String, Scheme> USUAL =
                Map.of("web", Scheme.HTTP, "http", Scheme.HTTP, "websecure", Scheme.HTTPS, "https", Scheme.HTTPS);

        /** An entry point whose port only the static configuration has. */
        record Unusual(String name) {}

        List<Unusual> unusual() {
            return points.stream()
                    .filter(point -> !USUAL.containsKey(point))
                    .map(Unusual::new)
                    .toList();
        }

        boolean isOn(Scheme scheme) {
            return (!tls || scheme == Scheme.HTTPS)
                    && (points.isEmpty() || points.stream().anyMatch(point -> USUAL.get(point) == scheme));
        }

        boolean asksFor(Listener listener) {
            return USUAL.containsKey(listener.name())
                    ? isOn(listener.port().scheme())
                    : points.contains(listener.name());
        }
    }

    /** @param priority 0 for the length of the text */
    static TraefikRouter of(
            RuleDraft draft,
            String written,
            long priority,
            List<String> portNames,
            Entry entry,
            List<String> middlewares,
            List<Doubt> doubts) {
        RuleText text = RuleText.parse(written);
        Rule rule = draft.matching(text.alternatives().stream()
                        .map(RuleText.Alternative::match)
                        .distinct()
                        .toList())
                .ranked(priority == 0 ? written.getBytes(StandardCharsets.UTF_8).length : priority)
                .rule();
        RuleDraft more = RuleDraft.of(rule);
        if (rule.matches().stream().anyMatch(match -> match.path().type() == TextMatch.Type.STARTS)) {
            more.because(new Origin(
                    Origin.Aspect.MATCH,
                    rule.source(),
                    "Traefik compares a prefix by characters; match the RegularExpression PATH.* instead"));
        }
        if (text.unseen().isEmpty()) {
            return new TraefikRouter(more.rule(), text, portNames, entry, middlewares, doubts);
        }
        String why = rule + " uses " + text.unseen() + ", so another rule may take some of its requests";
        return new TraefikRouter(
                more.unmodelled(rule.source(), why).rule(),
                text,
                portNames,
                entry,
                middlewares,
                Stream.concat(doubts.stream(), Stream.of(new Doubt(rule.route(), why, Protection.OF_REQUESTS, true)))
                        .toList());
    }

    List<String> hosts() {
        return text.alternatives().stream()
                .map(RuleText.Alternative::host)
                .distinct()
                .toList();
    }

    List<Match> matchesOf(String host) {
        return text.alternatives().stream()
                .filter(each -> each.host().equals(host))
                .map(RuleText.Alternative::match)
                .toList();
    }

    List<Backend> backends(Model model) {
        return IntStream.range(0, portNames.size())
                .mapToObj(i -> Backends.atPort(model, rule.backends().get(i), portNames.get(i)))
                .toList();
    }
}
