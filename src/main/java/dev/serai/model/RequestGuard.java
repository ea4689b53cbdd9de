package dev.serai.model;

import java.util.List;

/** A guard that tells requests apart, as by their paths. Two that are equal treat every request alike. */
public interface RequestGuard {
    /** @param found what the other guards come to */
    Protections apply(Request request, Protections found);

    /** All that {@link #apply} may ask of the requests for a hostname, which may be a wildcard or empty. */
    List<FieldTest> distinctions(String hostname);
}
