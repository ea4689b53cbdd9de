package dev.serai.resource;

/**
 * What the API server asks a webhook.
 *
 * @param ref the name is empty where the server has yet to generate it
 * @param version the API version that the client used, such as {@code v2}
 * @param operation {@code CREATE}, {@code UPDATE}, {@code DELETE} or {@code CONNECT}
 */
public record AdmissionRequest(Ref ref, String version, String operation, Json object, Json oldObject) {}
