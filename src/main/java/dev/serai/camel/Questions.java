package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import java.util.List;

/** What the steps that ask about traffic stand on. The component brings the objects, and knows nothing of their meaning. */
public interface Questions {
    /** Those that every answer depends on, beside the policies. */
    List<Kind> kinds();

    LiveView<?> view();

    /** @param request a URL, or a map */
    Object request(Pass pass, Json request) throws InterruptedException;

    /** @param namespace empty for all */
    Object exposure(Pass pass, String namespace) throws InterruptedException;

    Object impact(Pass pass, AdmissionRequest write) throws InterruptedException;

    Object proof(Pass pass, String invariant) throws InterruptedException;
}
