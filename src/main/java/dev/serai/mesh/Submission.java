package dev.serai.mesh;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;

/** A ServiceMeshControlPlane that is being created or updated. */
record Submission(Api api, boolean creating, Json object, Json oldObject) {
    enum Api {
        V1,
        V2;

        static Api parse(String version) {
            return switch (version) {
                case "v1" -> V1;
                case "v2" -> V2;
                default ->
                    throw new MalformedException(
                            "", "API version " + Text.quote(version) + " is unknown; use maistra.io/v1 or v2");
            };
        }
    }

    /** @throws MalformedException if an object is missing, or a field that a default depends on has the wrong type */
    void validate() {
        validate("object", object);
        if (!creating) {
            try {
                validate("oldObject", oldObject);
            } catch (MalformedException e) {
                throw new MalformedException("", "the stored object cannot be read: " + e.getMessage());
            }
        }
    }

    private void validate(String member, Json mesh) {
        if (!mesh.isObject()) {
            throw new MalformedException("", "request." + member + " must be a ServiceMeshControlPlane");
        }
        Json spec = mesh.get("spec");
        spec.get("version").text();
        spec.get("profiles").texts();
        if (api == Api.V1) {
            spec.get("template").text();
        } else {
            spec.get("gateways", "openshiftRoute", "enabled").bool();
        }
    }

    Json spec() {
        return object.get("spec");
    }
}
