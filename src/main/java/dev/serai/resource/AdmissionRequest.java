package dev.serai.resource;

/**
 * What the API server asks a webhook.
 *
 * @param ref the name is empty where the server has yet to generate it
 * @param version the API version that the client used, such as {@code v2}
 * @param operation {@code CREATE}, {@code UPDATE}, {@code DELETE} or {@code CONNECT}
 * @param subresource such as {@code status}; empty for the object itself
 * @param user the review's {@code userInfo}
 * @param dryRun nothing will be stored, so answering must have no effect
 */
public record AdmissionRequest(
        Ref ref,
        String version,
        String operation,
        Json object,
        Json oldObject,
        String subresource,
        Json user,
        boolean dryRun) {
    /** For the object itself, by nobody in particular, as on files. */
    public AdmissionRequest(Ref ref, String version, String operation, Json object, Json oldObject) {
        this(ref, version, operation, object, oldObject, "", Json.ABSENT, false);
    }

    /** The object as it is to be or, if it is being deleted, as it was. */
    public Json subject() {
        return operation.equals("DELETE") ? oldObject : object;
    }

    public AdmissionRequest with(Json patched) {
        return new AdmissionRequest(ref, version, operation, patched, oldObject, subresource, user, dryRun);
    }

    public AdmissionRequest by(Json asker) {
        return new AdmissionRequest(ref, version, operation, object, oldObject, subresource, asker, dryRun);
    }
}
