package dev.serai.checks;

import dev.serai.model.Effective;
import dev.serai.model.Model;
import dev.serai.model.PolicyPath;
import dev.serai.model.Way;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one kind of effective policy differs for a route, on the paths where it differs in this same way.
 *
 * @param attached false if no listener admits the route any more; the paths are then the old ones
 */
public record PolicyChange(
        Ref route,
        Kind kind,
        List<PolicyPath> paths,
        List<Effective.Setting> before,
        List<Effective.Setting> after,
        boolean attached) {
    /** Takes them from the witnesses that one route serves on both sides, or that one match does. */
    static final class Collector implements ChangeCheck {
        private static final Comparator<Way> IN_ORDER = Comparator.comparing(
                        (Way way) -> way.listener().node())
                .thenComparingInt(way -> Objects.requireNonNull(way.rule()).place());

        private final Model after;
        private final Map<PolicyChange, Set<Way>> found = new HashMap<>();

        Collector(Model after) {
            this.after = after;
        }

        @Override
        public void judge(RequestChange change) {
            Delivery old = change.before();
            Delivery now = change.after();
            Candidate had = old == null ? null : old.winner();
            Candidate has = now == null ? null : now.winner();
            if (had == null) {
                return;
            }
            Ref route = had.rule().route();
            if (has != null
                    && (has.rule().route().equals(route) || has.written().equals(had.written()))) {
                compare(had.way(), has.way().policies(), has.way(), true);
            } else if (after.has(route) && after.routes(route).isEmpty()) {
                compare(had.way(), List.of(), had.way(), false);
            }
        }

        private void compare(Way old, List<Effective> now, Way shown, boolean attached) {
            Set<Kind> kinds = new TreeSet<>();
            Stream.concat(old.policies().stream(), now.stream()).forEach(policy -> kinds.add(policy.kind()));
            for (Kind kind : kinds) {
                List<Effective.Setting> before = settings(old.policies(), kind);
                List<Effective.Setting> later = settings(now, kind);
                // A kind that a job judges stands on every path through its Gateway, but acts on listeners.
                if (!before.equals(later)
                        && !Set.copyOf(before).equals(Set.copyOf(later))
                        && !PolicyReader.catalogue(after).entry(kind).meaning().judgedByJob()) {
                    found.computeIfAbsent(
                                    new PolicyChange(
                                            Objects.requireNonNull(shown.rule()).route(),
                                            kind,
                                            List.of(),
                                            before,
                                            later,
                                            attached),
                                    same -> new TreeSet<>(IN_ORDER))
                            .add(shown);
                }
            }
        }

        private static List<Effective.Setting> settings(List<Effective> policies, Kind kind) {
            return policies.stream()
                    .filter(policy -> policy.kind().equals(kind))
                    .findFirst()
                    .map(Effective::settings)
                    .orElse(List.of());
        }

        List<PolicyChange> all() {
            return found.entrySet().stream()
                    .sorted(Comparator.comparing((Map.Entry<PolicyChange, Set<Way>> each) -> each.getKey().route)
                            .thenComparing(each -> each.getValue().iterator().next(), IN_ORDER)
                            .thenComparing(each -> each.getKey().kind)
                            .thenComparing(each -> each.getKey().before.toString()))
                    .map(each -> each.getKey()
                            .on(each.getValue().stream().map(Way::path).toList()))
                    .toList();
        }
    }

    private PolicyChange on(List<PolicyPath> found) {
        return new PolicyChange(route, kind, found, before, after, attached);
    }

    /** Such as {@code rule-1, rule-2 via infra/edge#https}. */
    public String where() {
        return paths.stream()
                .collect(Collectors.groupingBy(
                        PolicyPath::listener,
                        LinkedHashMap::new,
                        Collectors.mapping(path -> String.valueOf(path.end().section()), Collectors.joining(", "))))
                .entrySet()
                .stream()
                .map(rules -> rules.getValue() + " via " + rules.getKey().qualifiedName())
                .collect(Collectors.joining(" and "));
    }
}
