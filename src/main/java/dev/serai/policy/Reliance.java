package dev.serai.policy;

import dev.serai.gatewayapi.References;
import dev.serai.model.Backend;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a kind's protections rest on, outside the policy itself.
 *
 * @param follows where it names an object of a kind, whose settings are then read as if they stood there
 * @param consults where it names the Services that it asks about each request
 * @param failsOpen where it lets requests pass if those, or the policy itself, are broken
 * @param callbacks where it has a URL or path that a rule with the policy must take, each with its default
 * @param testsAddress where it decides by the client's address
 * @param findsAddress where it learns that address from a proxy in front of the gateway
 * @param trustsProxies the annotation of a Gateway, with a text in it, without which it does not learn that address
 */
public record Reliance(
        Map<FieldPath, Kind> follows,
        List<FieldPath> consults,
        List<FieldPath> failsOpen,
        Map<FieldPath, String> callbacks,
        List<FieldPath> testsAddress,
        List<FieldPath> findsAddress,
        Map<String, String> trustsProxies) {

    static Reliance read(Form form) {
        return new Reliance(
                EntryReader.byPath(form.get("follows"), EntryReader::kind),
                form.list("consults", FieldPath::of),
                form.list("failsOpen", FieldPath::of),
                EntryReader.byPath(form.get("callbacks"), Json::text),
                form.list("testsAddress", FieldPath::of),
                form.list("findsAddress", FieldPath::of),
                form.get("trustsProxies").textFields());
    }

    public boolean trustsProxies(Json gateway) {
        return trustsProxies.entrySet().stream()
                .anyMatch(mark -> Metadata.of(gateway).annotation(mark.getKey()).contains(mark.getValue()));
    }

    public boolean failsOpen(Json settings) {
        return FieldPath.anySetIn(failsOpen, settings);
    }

    /** @param policy its namespace is the usual one */
    public List<Backend> consulted(Ref policy, Json settings) {
        return consults.stream()
                .flatMap(path -> path.in(settings).stream())
                .map(FieldPath.Hit::value)
                .map(reference -> new Backend(
                        References.ref(reference, Kind.SERVICE, policy.namespace()),
                        reference.get("port").value() instanceof Number port ? port.intValue() : 0,
                        1,
                        List.of(),
                        null,
                        reference.path()))
                .toList();
    }

    /** The URLs and paths that it handles itself, each by its field. A default counts where the field's holder is set. */
    public Map<FieldPath, String> callbacks(Json settings) {
        Map<FieldPath, String> found = new LinkedHashMap<>();
        callbacks.forEach((path, usual) -> new FieldPath(
                        path.steps().subList(0, path.steps().size() - 1))
                .in(settings)
                .forEach(holder -> found.put(
                        path,
                        path.in(settings).stream()
                                .map(hit -> String.valueOf(hit.value().value()))
                                .findFirst()
                                .orElse(usual))));
        found.values().removeIf(String::isEmpty);
        return found;
    }
}
