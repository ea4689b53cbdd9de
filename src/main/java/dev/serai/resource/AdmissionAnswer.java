package dev.serai.resource;

import java.util.List;

/** What a webhook answers. */
public sealed interface AdmissionAnswer {
    AdmissionAnswer UNCHANGED = new Allowed(List.of());

    record Allowed(List<Patch> patches) implements AdmissionAnswer {}

    /** @param code an HTTP status: 400 for an object that cannot be read, 403 for one that breaks a rule */
    record Denied(int code, String message) implements AdmissionAnswer {}
}
