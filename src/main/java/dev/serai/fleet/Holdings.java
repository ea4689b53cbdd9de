package dev.serai.fleet;

import dev.serai.fleet.History.Part;
import dev.serai.fleet.History.Share;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A member and what it has. A changed template carries its own way back, in an annotation with the spec that Gatekeeper
 * had last accepted there. That serves where the hub has no revision for it, as before the first is stored.
 *
 * @param specs gives a copy's, which is too large to keep for every member
 * @param withSyncSets whether those could be listed, and so are among the copies
 */
record Holdings(
        String name,
        Map<String, String> labels,
        Map<Ref, Copy> copies,
        Function<Ref, Json> specs,
        boolean withSyncSets,
        SyncedData data) {
    private static final String LAST_ACCEPTED = "serai.dev/last-accepted";

    /** Half of what an object's annotations may hold. */
    private static final int LONGEST_WAY_BACK = 128 * 1024;

    /** The annotations to add when the wish is written. */
    Map<String, String> wayBack(Wish wish) {
        Copy copy = copies.get(wish.ref());
        if (copy == null || !wish.isTemplate() || !copy.pods().accept(wish) || isWritten(copy, wish)) {
            return Map.of();
        }
        String packed = Gzipped.pack(specs.apply(wish.ref()));
        return Map.of(LAST_ACCEPTED, packed.length() > LONGEST_WAY_BACK ? "" : packed);
    }

    /** With constraints held until Gatekeeper here has accepted their template, and with the ways back taken. */
    Share fit(Share share, Marks ours) {
        Map<Ref, Wish> templates = share.parts().stream()
                .filter(part -> part.goal().isTemplate())
                .collect(Collectors.toMap(part -> part.goal().ref(), Part::wish));
        return new Share(
                share.line(),
                share.enforcing(),
                share.parts().stream()
                        .map(part -> fit(part, templates, share, ours))
                        .toList(),
                share.sources());
    }

    private Part fit(Part part, Map<Ref, Wish> templates, Share share, Marks ours) {
        Wish goal = part.goal();
        Wish template = templates.get(Gatekeeper.templateOf(goal.ref()));
        if (template == null) {
            return part;
        }
        Copy copy = copies.get(template.ref());
        if (copy != null && !ours.owns(copy.marks())) {
            // Someone else's template will never be replaced, so there is nothing to wait for.
            Wish sound = share.line().get(0).contents().sound(goal.ref(), share.enforcing());
            return sound == null || goal.isTemplate() ? part : new Part(goal, sound);
        } else if (goal.isTemplate()) {
            return part.safe() == null && copy != null && !copy.pods().error().isEmpty()
                    ? new Part(goal, lastAccepted(copy, goal).orElse(null))
                    : part;
        }
        return copy != null && isWritten(copy, template) && copy.pods().accept(template) ? part : new Part(goal, null);
    }

    // A spec that the server has altered never equals the wish.
    private static boolean isWritten(Copy copy, Wish wish) {
        return copy.digest().equals(wish.digest()) || copy.annotations().containsKey("serai.dev/applied");
    }

    private static Optional<Wish> lastAccepted(Copy copy, Wish goal) {
        try {
            return Optional.of(goal.with(Gzipped.unpack(copy.annotations().getOrDefault(LAST_ACCEPTED, ""))));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }
}
