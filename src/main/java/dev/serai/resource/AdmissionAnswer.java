package dev.serai.resource;

import java.util.List;

/** What a webhook answers. */
public sealed interface AdmissionAnswer {
    AdmissionAnswer UNCHANGED = new Allowed(List.of());

    /** For the client, which kubectl prints. */
    List<String> warnings();

    AdmissionAnswer with(List<String> warnings);

    record Allowed(List<Patch> patches, List<String> warnings) implements AdmissionAnswer {
        public Allowed(List<Patch> patches) {
            this(patches, List.of());
        }

        @Override
        public Allowed with(List<String> others) {
            return new Allowed(patches, others);
        }
    }

    /** @param code an HTTP status: 400 for an object that cannot be read, 403 for one that breaks a rule */
    record Denied(int code, String message, List<String> warnings) implements AdmissionAnswer {
        public Denied(int code, String message) {
            this(code, message, List.of());
        }

        @Override
        public Denied with(List<String> others) {
            return new Denied(code, message, others);
        }
    }
}
