package dev.serai.policy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Defeat;
import dev.serai.model.Defence;
import dev.serai.model.Denial;
import dev.serai.model.Doubt;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private @Nullable Denial denial;

    public Assessment(Catalogue catalogue, Site site, List<Resolution> resolutions) {
        this.catalogue = catalogue;
        this.site = site;
        this.resolutions = resolutions;
    }

    /** The protections that some object of the kind might give or take away. */
    public static Set<Protection> concerns(Entry entry) {
        if (!entry.understood()) {
            return Protection.ALL;
        }
        return entry.merging().levels() == Merging.Levels.ALLOW_DENY
                ? Set.of(Protection.AUTHENTICATION, Protection.AUTHORIZATION)
                : entry.meaning().concerns();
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
        Set<Protection> about = concerns(entry);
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
                                concerns(policy.entry()),
                                true)));
            }
        }
        return new Defence(
                new Protections(verdicts, List.copyOf(caveats), List.copyOf(weaknesses), List.of(), denial),
                access.isEmpty()
                        ? List.of()
                        : List.of(new Authorization(access, tokenCheckers, site.port(), site.carriesRequests())),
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

    /** A controller that Serai does not know may be the policy's own, under another name. */
    private void doubtController(Resolution resolution) {
        resolution.losers().stream()
                .filter(loser -> loser.defeat() == Defeat.OTHER_CONTROLLER)
                .map(Resolution.Loser::provision)
                .collect(Collectors.groupingBy(Provision::from, TreeMap::new, Collectors.toList()))
                .forEach((policy, unit) -> {
                    Set<Protection> about = new HashSet<>(concerns(resolution.entry()));
                    resolution.entry().meaning().protects().forEach((protection, clauses) -> {
                        if (judge(clauses, unit, resolution).state() == State.OFF) {
                            about.remove(protection);
                        }
                    });
                    doubt(new Doubt(
                            policy,
                            "the controller " + Text.quote(site.controller()) + " is not known, and may enforce "
                                    + policy + "; say in a catalogue file which it is",
                            about,
                            false));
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
            doubtController(resolution);
        }
        if (resolution.applied().isEmpty() || isSuperseded(entry.kind())) {
            return;
        }
        if (site.controller().isEmpty()
                && !entry.enforcing().controllers().isEmpty()
                && !concerns(entry).isEmpty()) {
            caveat("the controller of " + site.gateway()
                    + " is not known without its GatewayClass, so each vendor's policies are taken to be enforced");
        }
        List<List<Provision>> units = units(resolution);
        units.forEach(unit -> notice(resolution, unit));
        Optional<String> unsure = unsure(resolution);
        entry.meaning().protects().forEach((protection, clauses) -> {
            List<Verdict> each =
                    units.stream().map(unit -> judge(clauses, unit, resolution)).toList();
            Verdict best = each.stream().reduce(Verdict.OFF, Verdict::and);
            boolean disagree = entry.merging().levels() == Merging.Levels.LISTED
                    && each.stream().anyMatch(verdict -> verdict.state() != best.state());
            Optional<String> why = disagree
                    ? Optional.of("several policies of kind " + entry.kind().name()
                            + " disagree, and how they combine is not known")
                    : unsure.filter(reason -> best.state() != State.OFF || isFought(resolution, clauses));
            List<Ref> sources = best.from().isEmpty()
                    ? resolution.applied().stream().map(Policy::ref).toList()
                    : best.from();
            why.ifPresentOrElse(
                    reason -> sources.forEach(source -> doubt(new Doubt(source, reason, Set.of(protection), false))),
                    () -> give(protection, best));
        });
    }

    /** The sets of provisions that are judged each on its own. */
    private static List<List<Provision>> units(Resolution resolution) {
        return switch (resolution.entry().merging().levels()) {
            case ADDITIVE, ALLOW_DENY, LISTED ->
                resolution.winners().stream().map(List::of).toList();
            default -> List.of(resolution.winners());
        };
    }

    private boolean isSuperseded(Kind kind) {
        return resolutions.stream()
                .anyMatch(other -> other.entry().meaning().supersedes().entrySet().stream()
                        .anyMatch(rule -> rule.getValue().equals(kind)
                                && rule.getKey().isSetIn(Provision.assemble(other.winners()))));
    }

    private void notice(Resolution resolution, List<Provision> unit) {
        Meaning meaning = resolution.entry().meaning();
        Json spec = Provision.assemble(unit);
        meaning.caveats()
                .forEach((path, text) -> path.in(spec)
                        .forEach(hit ->
                                sources(hit.steps(), unit, resolution).forEach(source -> caveat(source + " " + text))));
        for (Meaning.Weakening weakening : meaning.weakens()) {
            for (List<String> place : weakening.clause().judge(spec, site).keySet()) {
                List<Ref> sources = sources(place, unit, resolution);
                resolution.applied().stream()
                        .filter(policy -> sources.contains(policy.ref()))
                        .forEach(policy -> {
                            caveat(policy + " " + weakening.effect());
                            weakening
                                    .about()
                                    .forEach(protection -> weaknesses.add(
                                            new Weakness(protection, policy.field(place), weakening.effect())));
                        });
            }
        }
        Map<Ref, Set<Protection>> hidden = new TreeMap<>();
        meaning.opaque()
                .forEach((protection, clauses) -> judge(clauses, unit, resolution)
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

    // A field that weakens or has a caveat, such as failOpen, lets the gateway go on without the broken part.
    private boolean failsClosed(Policy policy, Policy.Rejection rejection) {
        return policy.entry().enforcing().onInvalid() == Enforcing.OnInvalid.CLOSED
                && List.of("Invalid", "NoValidCACertificate").contains(rejection.reason())
                && policy.entry().meaning().weakens().stream()
                        .allMatch(weakening -> weakening
                                .clause()
                                .judge(policy.settings(), site)
                                .isEmpty())
                && !FieldPath.anySetIn(
                        List.copyOf(policy.entry().meaning().caveats().keySet()), policy.settings());
    }

    /** Whether a provision that may have won after all would give the protection. */
    private boolean isFought(Resolution resolution, List<Clause> clauses) {
        return resolution.contested()
                && resolution.losers().stream()
                        .anyMatch(loser -> judge(clauses, List.of(loser.provision()), resolution)
                                        .state()
                                != State.OFF);
    }

    private Verdict judge(List<Clause> clauses, List<Provision> unit, Resolution resolution) {
        Json spec = Provision.assemble(unit);
        Verdict verdict = Verdict.OFF;
        for (Clause clause : unit.isEmpty() ? List.<Clause>of() : clauses) {
            for (Map.Entry<List<String>, State> hit : clause.judge(spec, site).entrySet()) {
                verdict = verdict.and(new Verdict(hit.getValue(), sources(hit.getKey(), unit, resolution)));
            }
        }
        return verdict;
    }

    // A parent whose field was merged into the winner's has a part in it.
    private static List<Ref> sources(List<String> place, List<Provision> unit, Resolution resolution) {
        return Stream.concat(
                        unit.stream(),
                        resolution.losers().stream()
                                .filter(loser -> loser.defeat() == Defeat.PATCHED)
                                .map(Resolution.Loser::provision))
                .filter(provision -> provision.overlaps(place))
                .map(Provision::from)
                .distinct()
                .sorted()
                .toList();
    }
}
