package dev.serai.readers.ingress;

import dev.serai.model.Backend;
import dev.serai.model.Model;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import dev.serai.readers.core.Backends;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.RuleDraft;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.List;

/**
 * One path of an Ingress.
 *
 * @param written as the Kubernetes API means it
 * @param portName empty unless its backend's port goes by name
 */
public record IngressPath(String host, String text, Type type, Rule written, String portName) {
    public enum Type {
        EXACT,
        PREFIX,
        IMPLEMENTATION_SPECIFIC
    }

    static IngressPath of(String host, Json path, Json backend, RuleDraft rule, Ref ingress, Numbers numbers) {
        String text = path.get("path").text();
        Type type = switch (path.get("pathType").text()) {
            case "Exact" -> Type.EXACT;
            case "Prefix" -> Type.PREFIX;
            case "ImplementationSpecific", "" -> Type.IMPLEMENTATION_SPECIFIC;
            default -> throw path.get("pathType").malformed("must be Exact, Prefix or ImplementationSpecific");
        };
        Json service = backend.get("service");
        Json resource = backend.get("resource");
        if (service.exists() == resource.exists()) {
            throw backend.malformed("must have either service or resource");
        }
        Ref object = service.exists()
                ? new Ref(Kind.SERVICE, ingress.namespace(), service.get("name").text())
                : new Ref(
                        new Kind(
                                resource.get("kind").text(),
                                resource.get("apiGroup").text()),
                        ingress.namespace(),
                        resource.get("name").text());
        rule.matching(type == Type.EXACT ? TextMatch.exact(text) : TextMatch.prefix(text), Math.max(1, text.length()))
                .to(List.of(new Backend(
                        object,
                        numbers.of(service.get("port", "number"), 0),
                        1,
                        List.of(),
                        null,
                        backend.path().intern())));
        return new IngressPath(
                host, text, type, rule.rule(), service.get("port", "name").text());
    }

    public Backend backend(Model model) {
        return Backends.atPort(model, written.backends().get(0), portName);
    }

    public RuleDraft draft(Model model) {
        return RuleDraft.of(written).to(List.of(backend(model)));
    }
}
