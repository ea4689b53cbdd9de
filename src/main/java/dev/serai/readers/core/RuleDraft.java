package dev.serai.readers.core;

import dev.serai.model.Backend;
import dev.serai.model.Filter;
import dev.serai.model.Match;
import dev.serai.model.Origin;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import dev.serai.model.UrlChange;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Seniority;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule in the making, for the APIs in which several settings each add a part. */
public final class RuleDraft {
    private final FieldRef source;
    private Seniority seniority;
    private String name;
    private int place;
    private boolean http = true;
    private List<Match> matches = List.of(Match.ALL);
    private final List<Filter> filters = new ArrayList<>(0);
    private List<Backend> backends = List.of();
    private List<Backend> mirrors = List.of();
    private @Nullable UrlChange redirect;
    private @Nullable UrlChange rewrite;
    private long priority;
    private final List<Origin> origins = new ArrayList<>(0);

    public RuleDraft(FieldRef source, Seniority seniority, int place) {
        this.source = source;
        this.seniority = seniority;
        this.name = ("rule-" + (place + 1)).intern();
        this.place = place;
    }

    public static RuleDraft of(Rule rule) {
        RuleDraft draft = new RuleDraft(rule.source(), rule.seniority(), rule.place())
                .named(rule.name(), rule.place())
                .matching(rule.matches())
                .to(rule.backends())
                .mirroring(rule.mirrors())
                .ranked(rule.priority());
        draft.http = rule.http();
        draft.redirect = rule.redirect();
        draft.rewrite = rule.rewrite();
        draft.filters.addAll(rule.filters());
        draft.origins.addAll(rule.origins());
        return draft;
    }

    public RuleDraft aged(Seniority other) {
        seniority = other;
        return this;
    }

    public RuleDraft named(String newName, int newPlace) {
        name = newName;
        place = newPlace;
        return this;
    }

    public RuleDraft ofConnections() {
        http = false;
        return this;
    }

    public RuleDraft matching(List<Match> any) {
        matches = List.copyOf(any);
        return this;
    }

    public RuleDraft matching(TextMatch path, int writtenLength) {
        return matching(List.of(new Match(path, writtenLength, List.of(), null, "")));
    }

    public RuleDraft to(List<Backend> all) {
        backends = List.copyOf(all);
        return this;
    }

    public RuleDraft mirroring(List<Backend> all) {
        mirrors = List.copyOf(all);
        return this;
    }

    /** It then has no backends. */
    public RuleDraft redirecting(UrlChange change) {
        redirect = change;
        rewrite = null;
        return to(List.of());
    }

    public RuleDraft rewriting(UrlChange change) {
        rewrite = change;
        return this;
    }

    public RuleDraft ranked(long rank) {
        priority = rank;
        return this;
    }

    public RuleDraft showing(String type, String settings) {
        filters.add(new Filter(type, settings));
        return this;
    }

    /** Of several for one aspect, the first is named. */
    public RuleDraft because(Origin origin) {
        origins.add(origin);
        return this;
    }

    public RuleDraft unmodelled(FieldRef field, String what) {
        return because(new Origin(Origin.Aspect.UNMODELLED, field, what));
    }

    public Rule rule() {
        return new Rule(
                source,
                seniority,
                name,
                place,
                http,
                matches,
                List.copyOf(filters),
                backends,
                mirrors,
                redirect,
                rewrite,
                priority,
                List.copyOf(origins));
    }
}
