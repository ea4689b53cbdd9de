package dev.serai.checks;

import dev.serai.model.Origin;
import dev.serai.model.Protection;
import dev.serai.model.State;
import dev.serai.resource.Reason;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import java.util.List;

/** Finds an annotation that is taken away while another keeps the protection unknown, so that the verdict shows no change. */
record CloudedLosses(Harms harms) implements ChangeCheck {
    @Override
    public void judge(RequestChange change) {
        Delivery old = change.before();
        Delivery now = change.after();
        if (old == null
                || now == null
                || !old.isServed()
                || !now.isServed()
                || old.rule().origins().isEmpty()
                || !old.rule().route().equals(now.rule().route())) {
            return;
        }
        for (Protection protection : Protection.values()) {
            if (old.verdict(protection).state() == State.UNKNOWN
                    && now.verdict(protection).state() == State.UNKNOWN) {
                Origin.Aspect aspect = Origin.Aspect.of(protection);
                old.rule().origins().stream()
                        .filter(origin -> origin.aspect() == aspect
                                && now.rule().origins().stream()
                                        .noneMatch(kept -> kept.aspect() == aspect
                                                && kept.source()
                                                        .path()
                                                        .equals(origin.source().path())))
                        .map(Origin::source)
                        .forEach(gone -> harms.add(
                                now,
                                Reason.ProtectionUnknown,
                                "no " + gone.path(),
                                () -> List.of(gone),
                                () ->
                                        "may have had its %s from %s of %s, which is gone; make sure that nothing relied on it"
                                                .formatted(protection.noun(), gone.path(), gone.object())));
            }
        }
    }
}
