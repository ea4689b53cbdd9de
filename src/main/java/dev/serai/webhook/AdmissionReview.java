package dev.serai.webhook;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An AdmissionReview. Its two versions have the same shape; the answer goes in the one that was asked. */
record AdmissionReview(String apiVersion, String uid, AdmissionRequest request) {
    private static final List<String> VERSIONS = List.of("admission.k8s.io/v1", "admission.k8s.io/v1beta1");
    private static final List<String> OPERATIONS = List.of("CREATE", "UPDATE", "DELETE", "CONNECT");
    private static final String KIND = "AdmissionReview";
    private static final int MAX_UID = 256;
    private static final int MAX_MESSAGE = 4096;
    private static final int MAX_WARNINGS = 100;

    /**
     * Checks the envelope only: what is wrong with the object is for the route to refuse.
     *
     * @throws MalformedException if this is no complete review
     */
    static AdmissionReview of(Json body) {
        if (!body.isObject()) {
            throw new MalformedException("", "it must be a JSON object");
        }
        String apiVersion = oneOf(VERSIONS, body.get("apiVersion"));
        oneOf(List.of(KIND), body.get("kind"));
        Json request = body.get("request");
        String uid = required(request.get("uid"));
        if (uid.length() > MAX_UID) {
            throw request.get("uid").malformed("must be at most " + MAX_UID + " characters");
        }
        Json kind = request.get("kind");
        Ref ref = new Ref(
                new Kind(required(kind.get("kind")), kind.get("group").text()),
                request.get("namespace").text(),
                request.get("name").text());
        return new AdmissionReview(
                apiVersion,
                uid,
                new AdmissionRequest(
                        ref,
                        required(kind.get("version")),
                        oneOf(OPERATIONS, request.get("operation")),
                        // Rooted anew, so that a complaint names spec.version and not request.object.spec.version.
                        Json.of(request.get("object").value()),
                        Json.of(request.get("oldObject").value()),
                        request.get("subResource").text(),
                        user(request.get("userInfo")),
                        request.get("dryRun").bool()));
    }

    private static Json user(Json info) {
        info.get("username").text();
        info.get("groups").texts();
        return info;
    }

    Map<String, Object> answer(AdmissionAnswer answer) {
        Map<String, Object> response = new LinkedHashMap<>();
        response.put("uid", uid);
        response.put("allowed", answer instanceof AdmissionAnswer.Allowed);
        if (answer instanceof AdmissionAnswer.Denied denied) {
            response.put("status", Map.of("code", denied.code(), "message", Text.cut(denied.message(), MAX_MESSAGE)));
        } else if (answer instanceof AdmissionAnswer.Allowed allowed
                && !allowed.patches().isEmpty()) {
            byte[] patch =
                    JsonText.bytes(allowed.patches().stream().map(Patch::toMap).toList());
            response.put("patchType", "JSONPatch");
            response.put("patch", Base64.getEncoder().encodeToString(patch));
        }
        if (!answer.warnings().isEmpty()) {
            response.put(
                    "warnings",
                    answer.warnings().stream()
                            .limit(MAX_WARNINGS)
                            .map(each -> Text.cut(each, MAX_MESSAGE))
                            .toList());
        }
        Map<String, Object> review = new LinkedHashMap<>();
        review.put("apiVersion", apiVersion);
        review.put("kind", KIND);
        review.put("response", response);
        return review;
    }

    private static String required(Json field) {
        if (field.text().isEmpty()) {
            throw field.malformed("is missing");
        }
        return field.text();
    }

    private static String oneOf(List<String> choices, Json field) {
        if (!choices.contains(required(field))) {
            throw field.malformed("must be " + String.join(" or ", choices));
        }
        return field.text();
    }
}
