package dev.serai.model;

import java.util.List;
import java.util.Set;

/** What stands between a listener and one backend. Ways with the same policies share one. */
public interface Guards {
    /** One for each kind that has a policy here. */
    List<Effective> policies();

    Defence defence();

    /** The steps of its profile that a listener leaves out when it normalises a path. */
    default Set<Profile.Normalising> keeps() {
        return Set.of();
    }
}
