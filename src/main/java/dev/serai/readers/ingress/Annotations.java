package dev.serai.readers.ingress;

import dev.serai.model.Defence;
import dev.serai.model.Denial;
import dev.serai.model.Doubt;
import dev.serai.model.Effective;
import dev.serai.model.Guards;
import dev.serai.model.Listener;
import dev.serai.model.Origin;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Scheme;
import dev.serai.model.State;
import dev.serai.model.TextMatch;
import dev.serai.model.Verdict;
import dev.serai.policy.AnnotationEntry;
import dev.serai.readers.core.OwnGuards;
import dev.serai.resource.JsonText;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what the annotations of one Ingress give, weaken and cloud, by the catalogue. */
public final class Annotations {
    private final TextMap own;
    private final Map<Protection, Verdict> verdicts = new EnumMap<>(Protection.class);
    private final List<Doubt> doubts = new ArrayList<>(0);
    private final List<Origin> origins = new ArrayList<>(0);
    private final List<Effective.Setting> shown = new ArrayList<>(0);
    private final List<String> caveats = new ArrayList<>(0);
    private @Nullable Denial denial;

    /** An entry, where it is set. */
    public record Use(AnnotationEntry entry, TextMap settings, String name) {
        /** Empty unless one of the names is set. */
        public static Optional<Use> of(AnnotationEntry entry, List<String> names, TextMap settings) {
            for (String name : names) {
                Optional<String> set = name.endsWith("*")
                        ? settings.values().keySet().stream()
                                .filter(entry::covers)
                                .min(Comparator.naturalOrder())
                        : Optional.of(name).filter(settings::has);
                if (set.isPresent()) {
                    return Optional.of(new Use(entry, settings, set.get()));
                }
            }
            return Optional.empty();
        }

        private Ref object() {
            return settings.place().object();
        }

        private boolean passes(Map.Entry<String, TextMatch> test, TextMap beside) {
            return test.getValue()
                    .matches(
                            test.getKey().equals(AnnotationEntry.OWN_VALUE)
                                    ? settings.get(name)
                                    : beside.get(test.getKey()));
        }
    }

    /** @param uses in the catalogue's order */
    public Annotations(TextMap own, List<Use> uses) {
        this.own = own;
        List<Use> holding = uses.stream().filter(this::holds).toList();
        holding.forEach(this::apply);
        holding.forEach(this::weaken);
    }

    private boolean holds(Use use) {
        AnnotationEntry entry = use.entry;
        // The annotations beside a ConfigMap's key are those of the Ingress.
        TextMap beside = entry.keys().contains(use.name) ? own : use.settings;
        return entry.when().entrySet().stream().allMatch(test -> use.passes(test, beside))
                && entry.needs().entrySet().stream().allMatch(test -> use.passes(test, own))
                && entry.unless().entrySet().stream().noneMatch(test -> use.passes(test, beside));
    }

    private void apply(Use use) {
        AnnotationEntry entry = use.entry;
        entry.gives().forEach(protection -> {
            verdicts.merge(protection, new Verdict(State.ON, List.of(use.object())), Verdict::and);
            origins.add(origin(use, protection));
        });
        if (!entry.clouds().isEmpty()) {
            cloud(use.settings, use.name, entry.clouds(), entry.undoes(), entry.instead());
        }
        if (entry.refuses() != 0) {
            refuse(entry.refuses(), use.settings, use.name);
        }
        if (!entry.gives().isEmpty()
                || !entry.clouds().isEmpty()
                || !entry.weakens().isEmpty()) {
            // Code, and the URL of a login service, may hold credentials.
            shown.add(new Effective.Setting(
                    use.name,
                    JsonText.write(entry.clouds().isEmpty() ? use.settings.get(use.name) : "(not shown)"),
                    use.object()));
        }
    }

    public void refuse(int status, TextMap settings, String name) {
        Ref object = settings.place().object();
        denial = new Denial(status, "the controller cannot use " + name + " of " + object, false, List.of(object));
    }

    public void cloud(TextMap settings, String name, Set<Protection> about, boolean undoes, String advice) {
        Ref object = settings.place().object();
        doubts.add(new Doubt(
                object,
                "%s of %s may give%s %s"
                        .formatted(
                                name,
                                object,
                                undoes ? " or undo" : "",
                                about.size() > 1
                                        ? "any guard"
                                        : about.iterator().next().noun()),
                about,
                undoes));
        // What may be any guard may as well redirect or rewrite.
        if (about.equals(Protection.ALL) && !undoes) {
            origins.add(new Origin(
                    Origin.Aspect.UNMODELLED,
                    settings.field(name),
                    name + " of " + object + " may redirect or rewrite the request"));
        }
        EnumSet.copyOf(about)
                .forEach(protection ->
                        origins.add(new Origin(Origin.Aspect.of(protection), settings.field(name), advice)));
    }

    private void weaken(Use use) {
        if (verdicts.keySet().containsAll(use.entry.weakens())) {
            for (Protection protection : use.entry.weakens()) {
                verdicts.computeIfPresent(protection, (same, had) -> new Verdict(State.CONDITIONAL, had.from()));
                origins.add(0, origin(use, protection));
                caveats.add(use.name + " of " + use.object() + " lets some clients past the " + protection.noun());
            }
        }
    }

    private static Origin origin(Use use, Protection protection) {
        return new Origin(Origin.Aspect.of(protection), use.settings.field(use.name), use.entry.instead());
    }

    public List<Origin> origins() {
        return origins;
    }

    public Guards guards(Listener listener, List<String> assumed) {
        return new OwnGuards(
                shown.isEmpty()
                        ? List.of()
                        : List.of(new Effective(IngressReader.INGRESS, true, List.copyOf(shown), List.of(), List.of())),
                new Defence(
                        new Protections(
                                verdicts,
                                Stream.concat(assumed.stream(), caveats.stream())
                                        .toList(),
                                List.of(),
                                List.of(),
                                denial),
                        List.of(),
                        List.copyOf(doubts),
                        listener.port().scheme() == Scheme.HTTP,
                        Map.of(),
                        Map.of()));
    }
}
