package dev.serai.camel.pass;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Patch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** What the steps of a pass have staged, in all its branches, in the order of {@link Place}'s positions. */
public final class Decisions {
    private final NavigableMap<int[], Decision> staged = new TreeMap<>(Arrays::compare);
    private volatile int @Nullable [] firstDenial;

    Decisions() {}

    /** Also shows it on the message. Outside a pass, that is all. */
    public static void stage(Exchange exchange, Decision decision, String step) {
        Place place = Place.find(exchange);
        if (place != null) {
            place.requireAwaited(step);
        }
        StagedView.of(exchange).show(exchange, place, List.of(decision));
        if (place != null) {
            place.pass().decisions().add(place.mark(), decision);
        }
    }

    /** Those of one type are joined by {@link Condition#and}. */
    public synchronized List<Condition> conditions() {
        Map<String, Condition> byType = new LinkedHashMap<>();
        for (Decision decision : staged.values()) {
            if (decision instanceof Decision.Judgement judgement) {
                byType.merge(judgement.condition().type(), judgement.condition(), Condition::and);
            }
        }
        return List.copyOf(byType.values());
    }

    public synchronized Optional<AdmissionAnswer.Denied> denial() {
        return Optional.ofNullable(firstDenial)
                .map(position -> ((Decision.Denial) Objects.requireNonNull(staged.get(position))).answer());
    }

    /** Each once, and none from a branch that a denial has ended, however far it had come. */
    public synchronized List<String> warnings() {
        int[] denial = firstDenial;
        Set<String> warnings = new LinkedHashSet<>();
        for (Decision decision : (denial == null ? staged : staged.headMap(denial)).values()) {
            if (decision instanceof Decision.Warning warning) {
                warnings.add(warning.message());
            }
        }
        return List.copyOf(warnings);
    }

    /** They apply to that object, one after the other. */
    public synchronized List<Patch> patches(Json admitted) {
        List<Patch> patches = new ArrayList<>();
        if (!staged.isEmpty()) {
            Map<String, Object> object = admitted.toMap();
            for (Decision decision : staged.values()) {
                if (decision instanceof Decision.Amendment edit) {
                    edit.applyTo(object, patches);
                }
            }
        }
        return patches;
    }

    int @Nullable [] firstDenial() {
        return firstDenial;
    }

    /** Those of the branches of the fork at that position. */
    synchronized List<Decision> within(int[] fork) {
        int[] next = fork.clone();
        next[next.length - 1]++;
        return List.copyOf(staged.subMap(fork, next).values());
    }

    private synchronized void add(int[] position, Decision decision) {
        staged.put(position, decision);
        if (decision instanceof Decision.Denial && (firstDenial == null || Arrays.compare(position, firstDenial) < 0)) {
            firstDenial = position;
        }
    }
}
