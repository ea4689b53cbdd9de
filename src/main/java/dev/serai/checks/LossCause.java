package dev.serai.checks;

import dev.serai.model.Effective;
import dev.serai.model.Model;
import dev.serai.model.Rule;
import dev.serai.model.Verdict;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Ref;
import dev.serai.traffic.Delivery;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a request no longer has a protection that it had, and where to look. */
record LossCause(Verdict had, Delivery old, Delivery now) {
    List<FieldRef> sources() {
        return Harms.places(
                beaten().map(Effective.Shadowed::by).stream().toList(),
                had.from(),
                Stream.ofNullable(old.way().rule()).map(Rule::route).toList(),
                List.of(now.gateway()));
    }

    String why(Model after) {
        List<Ref> deleted = had.from().stream()
                .filter(source ->
                        !after.has(source) && !source.equals(old.rule().route()))
                .toList();
        if (!deleted.isEmpty()) {
            return Harms.named(deleted) + " gave it, and " + (deleted.size() == 1 ? "is" : "are") + " deleted";
        }
        String gave = Harms.named(had.from()) + " gave it";
        return beaten().map(loser -> gave + ", and now loses because " + loser.because())
                .orElseGet(() -> {
                    if (!old.listener().node().equals(now.listener().node())) {
                        return gave + " on " + old.listener();
                    }
                    return old.rule().isSame(now.rule())
                            ? gave + ", and no longer does"
                                    + now.protections().caveats().stream()
                                            .filter(caveat ->
                                                    !old.protections().caveats().contains(caveat))
                                            .findFirst()
                                            .map(caveat -> " (" + caveat + ")")
                                            .orElse("")
                            : gave + " while " + old.rule() + " took the request";
                });
    }

    private Optional<Effective.Shadowed> beaten() {
        return now.way().policies().stream()
                .flatMap(policy -> policy.shadowed().stream())
                .filter(loser -> had.from().contains(loser.setting().from()))
                .findFirst();
    }
}
