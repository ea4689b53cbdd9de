package dev.serai.readers.nginx;

import dev.serai.model.Key;
import dev.serai.model.Part;
import dev.serai.model.Reader;
import dev.serai.model.Remains;
import dev.serai.readers.core.Target;
import dev.serai.readers.ingress.TextMap;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.util.List;
import java.util.Map;

/** Reads the ConfigMap of ingress-nginx, and no other. */
public record ConfigMapReader() implements Reader {
    /** As its chart and its manifests label it. */
    public static final Selector LABELLED = Selector.parse("app.kubernetes.io/name=ingress-nginx");

    static final Key ALL = new Key("ingress-nginx", "");

    record ConfigMapPart(Resource source, Map<String, String> labels, TextMap data) implements Part {
        @Override
        public List<Key> keys() {
            return List.of(ALL);
        }
    }

    /** The chart puts the release's name in front, unless that holds the chart's. */
    public static boolean isControllers(Ref object) {
        return object.kind().equals(Kind.CONFIG_MAP)
                && object.name().contains("ingress-nginx")
                && object.name().endsWith("-controller");
    }

    @Override
    public boolean reads(Kind kind) {
        return false;
    }

    @Override
    public boolean reads(Ref object) {
        return isControllers(object);
    }

    @Override
    public Part read(Resource source, Json object) {
        return new ConfigMapPart(
                source,
                Target.labelsOf(object),
                new TextMap(
                        new FieldRef(source.ref(), "data"),
                        Map.copyOf(object.get("data").textFields())));
    }

    @Override
    public Part remains(Resource source, Finding fault) {
        return new Remains(source, null, fault, List.of());
    }
}
