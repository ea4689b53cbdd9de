package dev.serai.policy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Defeat;
import dev.serai.model.Defence;
import dev.serai.model.Denial;
import dev.serai.model.Doubt;
import dev.serai.model.Exempting;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.RequestGuard;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.model.Weakness;
import dev.serai.policy.istio.Authorization;
import dev.serai.policy.istio.AuthorizationPolicy;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the effective policies of a path into its {@link Defence}. What the graph knows beside them is added first. */
public final class Assessment {
    private final Catalogue catalogue;
    private final Site site;
    private final List<Resolution> resolutions;
    private final Map<Protection, Verdict> verdicts = new EnumMap<>(Protection.class);
    private final Set<String> caveats = new LinkedHashSet<>();
    private final Set<Doubt> doubts = new LinkedHashSet<>();
    private final List<Weakness> weaknesses = new ArrayList<>(0);
    private final List<RequestGuard> guards = new ArrayList<>(0);
    private @Nullable Denial denial;

    public Assessment(Catalogue catalogue, Site site, List<Resolution> resolutions) {
        this.catalogue = catalogue;
        this.site = site;
        this.resolutions = resolutions;
    }

    private void give(Protection protection, Verdict verdict) {
        verdicts.merge(protection, verdict, Verdict::and);
    }

    private void doubt(Doubt doubt) {
        if (!doubt.about().isEmpty()) {
            doubts.add(doubt);
        }
    }

    public void caveat(String caveat) {
        caveats.add(caveat);
    }

    /** One that stands behind the gateway, and so sees no mere connection. */
    public void guard(RequestGuard guard) {
        if (site.carriesRequests()) {
            guards.add(guard);
        }
    }

    public void remark(Remark remark) {
        if (remark.entry() == null || remark.entry().enforcing().by(site.controller())) {
            Optional.ofNullable(remark.doubt()).ifPresent(this::doubt);
            Optional.ofNullable(remark.denial()).ifPresent(this::deny);
            Optional.of(remark.caveat()).filter(text -> !text.isEmpty()).ifPresent(this::caveat);
        }
    }

    /** For a kind that a job judges. @param verdict the job's; null if it gave none */
    public void mutualTls(Resolution resolution, @Nullable Verdict verdict) {
        for (Policy policy : resolution.applied()) {
            if (verdict != null) {
                give(Protection.CLIENT_TLS, verdict);
            } else {
                doubt(new Doubt(
                        policy.ref(),
                        policy + " is not judged for this listener",
                        Set.of(Protection.CLIENT_TLS),
                        false));
            }
        }
    }

    private void deny(Denial always) {
        denial = always;
        caveats.add(always.why());
    }

    /** Some objects of the kind may stand on the path. */
    public void unread(Entry entry) {
        if (!entry.enforcing().by(site.controller()) || !entry.enforcing().reaches(site.carried())) {
            return;
        }
        String why = entry.kind() + " was not read";
        Set<Protection> about = entry.concerns();
        caveat(why);
        doubt(new Doubt(null, why, about, !entry.meaning().supersedes().isEmpty()));
    }

    /** @param below the policies that stand below the listener */
    public Defence defence(List<Placed> below) {
        List<AuthorizationPolicy> access = new ArrayList<>();
        List<Ref> tokenCheckers = new ArrayList<>();
        for (Resolution resolution : resolutions) {
            FieldPath issuers = resolution.entry().meaning().verifiesTokens();
            for (Policy policy : resolution.applied()) {
                Optional.ofNullable(policy.access()).ifPresent(access::add);
                if (issuers != null && issuers.isSetIn(policy.settings())) {
                    tokenCheckers.add(policy.ref());
                }
            }
            try {
                assess(resolution);
            } catch (MalformedException e) {
                resolution
                        .applied()
                        .forEach(policy -> doubt(new Doubt(
                                policy.ref(),
                                policy + " cannot be read: " + e.getMessage(),
                                policy.entry().concerns(),
                                true)));
            }
        }
        if (!access.isEmpty()) {
            guards.add(new Authorization(access, tokenCheckers, site.port(), site.carriesRequests()));
        }
        return new Defence(
                new Protections(verdicts, List.copyOf(caveats), List.copyOf(weaknesses), List.of(), denial),
                List.copyOf(guards),
                List.copyOf(doubts),
                site.isPlain(),
                replacing(below),
                rematched());
    }

    private Map<Ref, Set<Protection>> replacing(List<Placed> below) {
        Map<Ref, Set<Protection>> replacing = new HashMap<>();
        for (Placed placed : below) {
            Policy policy = placed.policy();
            if (placed.level().isOnRoute()
                    && policy.replacesWhole()
                    && resolutions.stream()
                            .anyMatch(resolution -> resolution.applied().contains(policy))) {
                replacing.put(policy.ref(), policy.entry().meaning().protects().keySet());
            }
        }
        return Map.copyOf(replacing);
    }

    private Map<Profile, Set<Ref>> rematched() {
        Map<Profile, Set<Ref>> rematched = new HashMap<>();
        for (Resolution resolution : resolutions) {
            String profile = resolution.entry().enforcing().matchedBy();
            if (!profile.isEmpty()) {
                resolution
                        .applied()
                        .forEach(policy -> rematched
                                .computeIfAbsent(catalogue.profiled(profile).profile(), same -> new HashSet<>())
                                .add(policy.ref()));
            }
        }
        return Map.copyOf(rematched);
    }

    /** Casts a doubt about what each policy that loses in this way would give. */
    private void doubtLosers(Resolution resolution, Defeat defeat, Function<Ref, String> why) {
        resolution.losers().stream()
                .filter(loser -> loser.defeat() == defeat)
                .map(Resolution.Loser::provision)
                .collect(Collectors.groupingBy(Provision::from, TreeMap::new, Collectors.toList()))
                .forEach((policy, provisions) -> {
                    Set<Protection> about = new HashSet<>(resolution.entry().concerns());
                    Unit unit = Unit.of(resolution, provisions);
                    resolution.entry().meaning().protects().forEach((protection, clauses) -> {
                        if (unit.judge(clauses, site).state() == State.OFF) {
                            about.remove(protection);
                        }
                    });
                    doubt(new Doubt(policy, why.apply(policy), about, false));
                });
    }

    private void assess(Resolution resolution) {
        Entry entry = resolution.entry();
        if (!entry.understood()) {
            resolution
                    .applied()
                    .forEach(policy -> doubt(new Doubt(
                            policy.ref(),
                            policy + " is not understood: " + entry.kind() + " is not in the catalogue",
                            Protection.ALL,
                            false)));
            return;
        }
        if (!site.controller().isEmpty() && !catalogue.knows(site.controller())) {
            // It may be the policy's own, under another name.
            doubtLosers(
                    resolution,
                    Defeat.OTHER_CONTROLLER,
                    policy -> "the controller " + Text.quote(site.controller()) + " is not known, and may enforce "
                            + policy + "; say in a catalogue file which it is");
        }
        if (!entry.merging().identity().isEmpty()) {
            doubtLosers(
                    resolution,
                    Defeat.TWICE,
                    policy -> policy + " is one of two with the same "
                            + entry.merging().identity() + ", so the gateway refuses this configuration");
        }
        if (resolution.applied().isEmpty() || isSuperseded(entry.kind())) {
            return;
        }
        if (site.controller().isEmpty()
                && !entry.enforcing().controllers().isEmpty()
                && !entry.concerns().isEmpty()) {
            caveat("the controller of " + site.gateway()
                    + " is not known without its GatewayClass, so each vendor's policies are taken to be enforced");
        }
        List<Unit> units = Unit.allOf(resolution);
        units.forEach(this::notice);
        Optional<String> unsure = unsure(resolution);
        entry.meaning().protects().forEach((protection, clauses) -> {
            List<Verdict> each =
                    units.stream().map(unit -> unit.judge(clauses, site)).toList();
            Verdict best = each.stream().reduce(Verdict.OFF, Verdict::and);
            boolean disagree = entry.merging().levels() == Merging.Levels.LISTED
                    && each.stream().anyMatch(verdict -> verdict.state() != best.state());
            Optional<String> why = disagree
                    ? Optional.of("several policies of kind " + entry.kind().name()
                            + " disagree, and how they combine is not known")
                    : unsure.filter(reason -> best.state() != State.OFF || isFought(resolution, clauses))
                            .or(() -> Optional.of(best)
                                    .filter(verdict -> verdict.state() == State.UNKNOWN)
                                    .map(verdict -> "a placeholder in "
                                            + verdict.from().get(0) + " decides on its " + protection.noun()));
            List<Ref> sources = best.from().isEmpty()
                    ? resolution.applied().stream().map(Policy::ref).toList()
                    : best.from();
            why.ifPresentOrElse(
                    reason -> sources.forEach(source -> doubt(new Doubt(source, reason, Set.of(protection), false))),
                    () -> giveBoth(
                            protection,
                            best,
                            clauses.stream()
                                            .allMatch(clause ->
                                                    clause.skipsPreflight().isEmpty())
                                    ? best
                                    : units.stream()
                                            .map(unit -> unit.judgePreflight(clauses, site))
                                            .reduce(Verdict.OFF, Verdict::and)));
        });
    }

    private void giveBoth(Protection protection, Verdict usual, Verdict preflight) {
        give(protection, preflight);
        if (!preflight.equals(usual)) {
            guards.add(new Exempting(Protections.of(Map.of(protection, usual)), List.of(Exempting.PREFLIGHT)));
        }
    }

    private boolean isSuperseded(Kind kind) {
        return resolutions.stream()
                .anyMatch(other -> other.entry().meaning().supersedes().entrySet().stream()
                        .anyMatch(rule -> rule.getValue().equals(kind)
                                && rule.getKey().isSetIn(Provision.assemble(other.winners()))));
    }

    private void notice(Unit unit) {
        Resolution resolution = unit.resolution();
        Meaning meaning = resolution.entry().meaning();
        Json spec = unit.settings();
        meaning.caveats()
                .forEach((path, text) -> path.in(spec)
                        .forEach(hit -> unit.givers(hit.steps()).forEach(source -> caveat(source + " " + text))));
        for (Meaning.Weakening weakening : meaning.weakens()) {
            for (List<String> place : weakening.clause().judge(spec, site).keySet()) {
                for (Policy policy : unit.givers(place)) {
                    caveat(policy + " " + weakening.effect());
                    weakening
                            .about()
                            .forEach(protection ->
                                    weaknesses.add(new Weakness(protection, policy.field(place), weakening.effect())));
                }
            }
        }
        for (Meaning.Answer answer : meaning.answers()) {
            unit.judge(List.of(answer.clause()), site).from().forEach(source -> deny(answer.denial(source, spec)));
        }
        meaning.disputes()
                .forEach((path, kind) -> resolutions.stream()
                        .filter(other -> other.entry().kind().equals(kind))
                        .flatMap(other -> other.applied().stream())
                        .forEach(other -> path.in(spec)
                                .forEach(hit -> unit.givers(hit.steps())
                                        .forEach(source -> doubt(new Doubt(
                                                source.ref(),
                                                source + " disagrees with " + other + ", and which counts is not known",
                                                other.entry().concerns(),
                                                true))))));
        Map<Ref, Set<Protection>> hidden = new TreeMap<>();
        meaning.opaque()
                .forEach((protection, clauses) -> unit.judge(clauses, site)
                        .from()
                        .forEach(source -> hidden.computeIfAbsent(source, any -> EnumSet.noneOf(Protection.class))
                                .add(protection)));
        resolution.applied().stream().filter(Policy::isGenerated).forEach(policy -> hidden.remove(policy.ref()));
        hidden.forEach((source, about) -> doubt(new Doubt(
                source,
                source + " hands requests to code or a service that may give "
                        + about.stream().map(Protection::toString).collect(Collectors.joining(", ")),
                about,
                false)));
    }

    /** Why the winners may not be what the gateway applies. */
    private Optional<String> unsure(Resolution resolution) {
        Entry entry = resolution.entry();
        if (resolution.contested()) {
            return Optional.of("policies of kind " + entry.kind().name()
                    + " set the same field, and an annotation changes their order");
        }
        for (Resolution other : resolutions) {
            if (other.entry().kind().equals(entry.enforcing().through())
                    && other.entry().merging().levels().splitsFields()
                    && !other.applied().isEmpty()
                    && other.applied().stream().noneMatch(Policy::isGenerated)) {
                return Optional.of(other.applied().get(0) + " may replace the one through which "
                        + entry.kind().name() + " is enforced");
            }
        }
        for (Policy policy : resolution.applied()) {
            for (Policy.Rejection rejection : policy.rejections()) {
                Ref ancestor = rejection.ancestor();
                if (ancestor != null
                        && GatewayApi.PARENTS.contains(ancestor.kind())
                        && !ancestor.equals(site.gateway())
                        && !ancestor.equals(site.owner())) {
                    continue;
                }
                String says = "the status of " + policy + " says " + rejection.headline();
                if (!failsClosed(policy, rejection)) {
                    return Optional.of(says);
                }
                deny(Denial.broken(policy.ref(), says));
            }
        }
        return Optional.empty();
    }

    private boolean failsClosed(Policy policy, Policy.Rejection rejection) {
        return policy.entry().enforcing().onInvalid() == Enforcing.OnInvalid.CLOSED
                && List.of("Invalid", "NoValidCACertificate").contains(rejection.reason())
                && !policy.entry().reliance().failsOpen(policy.settings());
    }

    /** Whether a provision that may have won after all would give the protection. */
    private boolean isFought(Resolution resolution, List<Clause> clauses) {
        return resolution.contested()
                && resolution.losers().stream()
                        .anyMatch(loser -> Unit.of(resolution, List.of(loser.provision()))
                                        .judge(clauses, site)
                                        .state()
                                != State.OFF);
    }
}
