package dev.serai.readers.policies;

import dev.serai.model.Defence;
import dev.serai.model.Effective;
import dev.serai.model.Guards;
import dev.serai.model.Model;
import dev.serai.model.Profile;
import dev.serai.model.Verdict;
import dev.serai.model.Way;
import dev.serai.policy.Assessment;
import dev.serai.policy.Placed;
import dev.serai.policy.Remark;
import dev.serai.policy.Resolution;
import dev.serai.policy.Resolver;
import dev.serai.policy.Site;
import dev.serai.readers.core.CoreReader;
import dev.serai.resource.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The guards that two stacks of policies come to: the listener's, and that of a rule and its backend. Thread-safe. */
public final class PolicyGuards implements Guards {
    private final Above above;
    private final PolicyStack below;

    // Threads that race work out equal values.
    private volatile @Nullable List<Resolution> resolutions;
    private volatile @Nullable List<Effective> policies;
    private volatile @Nullable Defence defence;

    /** A listener's side of its guards. Listeners that policies cannot tell apart share one, and so share their guards. */
    public static final class Above {
        private final Model model;
        private final Site site;
        private final PolicyStack stack;
        private final @Nullable Verdict mutualTls;
        private final Map<PolicyStack, PolicyGuards> guards = new ConcurrentHashMap<>();

        private record Likeness(
                Site site, PolicyStack stack, @Nullable Verdict mutualTls) {}

        private Above(Model model, Site site, PolicyStack stack, @Nullable Verdict mutualTls) {
            this.model = model;
            this.site = site;
            this.stack = stack;
            this.mutualTls = mutualTls;
        }

        /** The stack must not change any more. @param mutualTls the tls-policy job's verdict; null if it gave none */
        public static Above of(Model model, Site site, PolicyStack stack, @Nullable Verdict mutualTls) {
            return model.memo(new Likeness(site, stack, mutualTls), () -> new Above(model, site, stack, mutualTls));
        }

        /** The stack must not change any more. */
        public Guards over(PolicyStack below) {
            PolicyGuards known = guards.get(below);
            return known != null ? known : guards.computeIfAbsent(below, same -> new PolicyGuards(this, below));
        }
    }

    private PolicyGuards(Above above, PolicyStack below) {
        this.above = above;
        this.below = below;
    }

    /** What each kind comes to on the first leg of a way. */
    public static Stream<Resolution> on(Way way) {
        return way.legs().get(0).guards() instanceof PolicyGuards guards
                ? guards.resolutions().stream()
                : Stream.empty();
    }

    public List<Resolution> resolutions() {
        List<Resolution> known = resolutions;
        if (known == null) {
            List<Placed> placed = new ArrayList<>(above.stack.placed);
            placed.addAll(below.placed);
            Optional.ofNullable(below.byHost)
                    .flatMap(policies -> policies.choose(above.model, above.site))
                    .ifPresent(placed::add);
            known = Resolver.resolve(above.site, placed);
            resolutions = known;
        }
        return known;
    }

    @Override
    public List<Effective> policies() {
        List<Effective> known = policies;
        if (known == null) {
            known = resolutions().stream()
                    .filter(resolution -> !resolution.entry().isInline())
                    .map(Resolution::effective)
                    .toList();
            policies = known;
        }
        return known;
    }

    @Override
    public Defence defence() {
        Defence known = defence;
        if (known == null) {
            known = assess();
            defence = known;
        }
        return known;
    }

    @Override
    public Set<Profile.Normalising> keeps() {
        Set<Profile.Normalising> kept = EnumSet.noneOf(Profile.Normalising.class);
        resolutions()
                .forEach(resolution -> resolution.entry().meaning().keeps().forEach((path, step) -> {
                    if (resolution.sets(List.of(path))) {
                        kept.add(step);
                    }
                }));
        return kept;
    }

    private Defence assess() {
        Model model = above.model;
        List<Resolution> enforced = new ArrayList<>();
        List<String> caveats = new ArrayList<>(0);
        List<Remark> remarks = new ArrayList<>(0);
        for (Resolution resolution : resolutions()) {
            Kind needed = resolution.entry().enforcing().needs();
            boolean lacking =
                    needed != null && !resolution.winners().isEmpty() && !CoreReader.PlainPart.anyOf(model, needed);
            if (needed != null && lacking) {
                caveats.add(nothingEnforces(needed));
            }
            // Such an object is often kept in other files, but not if the base had it.
            if (needed == null
                    || !lacking
                    || model.base()
                            .filter(base -> CoreReader.PlainPart.anyOf(base, needed))
                            .isEmpty()) {
                enforced.add(new Referents(model).joined(resolution, remarks::add));
            }
        }
        Assessment assessment = new Assessment(PolicyReader.catalogue(model), above.site, enforced);
        above.stack.remarks.forEach(assessment::remark);
        below.remarks.forEach(assessment::remark);
        remarks.forEach(assessment::remark);
        Optional.ofNullable(below.proxy).ifPresent(assessment::guard);
        model.memo(PolicyReader.class, () -> model.reader(PolicyReader.class).unread(model))
                .forEach(assessment::unread);
        caveats.forEach(assessment::caveat);
        enforced.stream()
                .filter(resolution -> resolution.entry().meaning().judgedByJob())
                .forEach(resolution -> assessment.mutualTls(resolution, above.mutualTls));
        return assessment.defence(below.placed);
    }

    public static String nothingEnforces(Kind needed) {
        return "No %s object was found, and without one %<s enforces no auth or rate-limit policy"
                .formatted(needed.name());
    }
}
