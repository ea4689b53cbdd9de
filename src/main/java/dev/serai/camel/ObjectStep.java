package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.Map;
import org.apache.camel.Exchange;

/** A step that writes the object in the body, provided that the step declares it. */
abstract class ObjectStep extends WriteStep {
    ObjectStep(ClusterEndpoint endpoint) {
        super(endpoint);
        options.constant(Option.SELECTOR);
    }

    final Json body(Exchange exchange) {
        Object body = exchange.getMessage().getBody();
        if (body != null && !(body instanceof Map)) {
            throw new IllegalArgumentException(options + " needs an object as the body, not a "
                    + body.getClass().getSimpleName() + "; build one with the manifest language");
        }
        return Json.of(body);
    }

    /** What the body leaves out comes from the options. */
    final Ref ref(Exchange exchange, Pass pass, Json body) {
        Kind kind = kind(exchange, body.get("kind").text());
        if (!body.get("kind").text(kind.name()).equals(kind.name())) {
            throw undeclared("kind", kind.name(), body.get("kind").text());
        }
        String name = body.get("metadata", "name").text(options.text(Option.NAME, exchange));
        if (name.isEmpty()) {
            throw new IllegalArgumentException(options + " needs metadata.name in the body, or the option name");
        }
        return new Ref(kind, body.get("metadata", "namespace").text(namespace(exchange, pass)), name);
    }

    final Ref declared(Ref ref, KindInfo info) {
        if (!scope().name().isEmpty() && !scope().name().equals(ref.name())) {
            throw undeclared("name", scope().name(), ref.name());
        }
        if (!info.namespaced()) {
            return new Ref(ref.kind(), "", ref.name());
        }
        if (!scope().namespace().isEmpty() && !scope().namespace().equals(ref.namespace())) {
            throw undeclared("namespace", scope().namespace(), ref.namespace());
        }
        return ref;
    }

    private IllegalArgumentException undeclared(String what, String declared, String found) {
        return new IllegalArgumentException(
                options + " declares the " + what + " " + declared + ", but the body has " + Text.quote(found));
    }
}
