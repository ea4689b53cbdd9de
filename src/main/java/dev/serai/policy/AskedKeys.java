package dev.serai.policy;

import dev.serai.resource.Shape;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the readers have asked of the mappings at one place of a catalogue. Its schema is made of that, so it cannot lag behind them. */
final class AskedKeys {
    private final Map<String, Key> keys = new TreeMap<>();

    static final class Key {
        boolean many;
        boolean byName;
        List<? extends Enum<?>> choices = List.of();
        final AskedKeys inner = new AskedKeys();

        private Shape shape() {
            Shape one = !choices.isEmpty()
                    ? Shape.among(choices.stream().map(Form::written).toList())
                    : inner.keys.isEmpty() ? Shape.ANY : inner.shape();
            return byName ? one.byName() : many ? one.oneOrMore() : one;
        }
    }

    Key of(String name) {
        return keys.computeIfAbsent(name, unused -> new Key());
    }

    Shape shape() {
        Shape shape = Shape.MAPPING;
        for (Map.Entry<String, Key> key : keys.entrySet()) {
            shape = shape.key(key.getKey(), key.getValue().shape(), "");
        }
        return shape;
    }
}
