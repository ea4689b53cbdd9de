package dev.serai.topology;

import dev.serai.policy.Assessment;
import dev.serai.policy.Defence;
import dev.serai.policy.Distinctions;
import dev.serai.policy.Doubt;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.policy.Protection;
import dev.serai.policy.Resolution;
import dev.serai.policy.Resolver;
import dev.serai.policy.Site;
import dev.serai.policy.Verdict;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way from a listener to one backend. All the ways with the same policies share one. Not thread-safe. */
final class Leg {
    private final Entrance entrance;
    private final Site site;
    private final List<Placements.Remark> remarks;
    private final List<Resolution> resolutions;
    private final List<Effective> policies;
    private @Nullable Defence defence;
    private Distinctions distinctions = Distinctions.NONE;

    /**
     * @param below what stands on the route, the rule and the backend
     * @param shared gives one instance for equal results
     */
    Leg(
            Entrance entrance,
            Site site,
            List<Placed> below,
            List<Placements.Remark> remarks,
            UnaryOperator<Effective> shared) {
        this.entrance = entrance;
        this.site = site;
        this.remarks =
                Stream.concat(entrance.remarks.stream(), remarks.stream()).toList();
        this.resolutions = Resolver.resolve(
                site, Stream.concat(entrance.placed.stream(), below.stream()).toList());
        this.policies = resolutions.stream()
                .filter(resolution -> !resolution.entry().isInline())
                .map(Effective::of)
                .map(shared)
                .toList();
    }

    List<Resolution> resolutions() {
        return resolutions;
    }

    List<Effective> policies() {
        return policies;
    }

    /** Findings and the graph need none, so it waits until someone asks. */
    Defence defence(Topology topology) {
        if (defence == null) {
            defence = assess(topology);
            distinctions = defence.distinctions();
        }
        return defence;
    }

    Distinctions distinctions(Topology topology) {
        defence(topology);
        return distinctions;
    }

    private Defence assess(Topology topology) {
        Inventory inventory = topology.inventory();
        Assessment assessment = new Assessment(site, resolutions);
        for (Placements.Remark remark : remarks) {
            if (remark.entry() == null || remark.entry().enforcing().by(site.controller())) {
                Optional.ofNullable(remark.doubt()).ifPresent(assessment::doubt);
                Optional.ofNullable(remark.denial()).ifPresent(assessment::deny);
                Optional.of(remark.caveat()).filter(text -> !text.isEmpty()).ifPresent(assessment::caveat);
            }
        }
        inventory.unknownPolicyKinds().forEach(assessment::unread);
        for (Resolution resolution : resolutions) {
            Kind needed = resolution.entry().enforcing().needs();
            if (needed != null && !resolution.winners().isEmpty() && !inventory.hasAny(needed)) {
                assessment.caveat(Disagreements.nothingEnforces(needed));
            }
            if (resolution.entry().meaning().judgedByJob()
                    && !resolution.applied().isEmpty()) {
                mutualTls(topology, resolution, assessment);
            }
        }
        return assessment.defence();
    }

    private void mutualTls(Topology topology, Resolution resolution, Assessment assessment) {
        Optional<Map<Ref, Map<String, Verdict>>> judged = topology.mutualTls();
        if (judged.isPresent() && site.owner().equals(site.gateway())) {
            assessment.give(
                    Protection.CLIENT_TLS,
                    judged.get()
                            .getOrDefault(site.gateway(), Map.of())
                            .getOrDefault(entrance.node().section(), Verdict.OFF));
            return;
        }
        for (Policy policy : resolution.applied()) {
            assessment.doubt(new Doubt(
                    policy.ref(), policy + " is not judged for this listener", Set.of(Protection.CLIENT_TLS), false));
        }
    }
}
