package dev.serai.camel;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import java.util.Optional;

/** The running {@code cluster:admit} routes. */
public final class Admissions {
    /** The answer of the route at that path, such as {@code /mutate-smcp}; empty if there is none. Blocks. */
    public Optional<AdmissionAnswer> admit(String path, AdmissionRequest request) {
        return Optional.empty();
    }

    /** The answers of every route that admits the kind, one after the other, as an API server would ask them. */
    public AdmissionAnswer admit(AdmissionRequest request) {
        return AdmissionAnswer.UNCHANGED;
    }
}
