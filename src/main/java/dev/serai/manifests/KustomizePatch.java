package dev.serai.manifests;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.serai.resource.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A strategic merge patch or a list of JSON Patch operations. It is never applied, only asked whether it set a value.
 *
 * @param target absent if the patch names its object itself
 * @param above the lines of the kustomization above a patch that is written in it
 */
record KustomizePatch(Json target, Document document, Json body, int above) {
    /**
     * Where this patch gives the field the value that it has.
     *
     * @param original the name of the object before any prefix or suffix
     */
    Optional<Source> setting(Field field, String original) {
        if (field.steps().size() < 2 || !aimsAt(field.object(), original)) {
            return Optional.empty();
        }
        Optional<Json> written = body.isList()
                ? body.items().stream()
                        .flatMap(operation -> setBy(operation, field).stream())
                        .reduce((first, last) -> last)
                : same(field, body, 0);
        return written.map(value -> document.source(value.path()))
                .map(source -> new Source(source.file(), source.line() + above));
    }

    // Selectors are not evaluated: a patch for other objects is ruled out by its values.
    private boolean aimsAt(Json object, String original) {
        String kind = object.get("kind").text();
        String name = object.get("metadata", "name").text();
        if (!target.exists()) {
            String named = body.isObject() ? body.get("metadata", "name").text() : "";
            return !named.isEmpty()
                    && body.get("kind").text().equals(kind)
                    && name.contains(named)
                    && named.contains(original);
        }
        String named = target.get("name").text(".*");
        return matches(target.get("kind").text(".*"), kind)
                && (matches(named, original)
                        || matches(named, name)
                        || name.contains(named) && named.contains(original));
    }

    private static boolean matches(String pattern, String text) {
        try {
            return Pattern.matches(pattern, text);
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    private static Optional<Json> setBy(Json operation, Field field) {
        List<String> pointer = Stream.of(operation.get("path").text().split("/", -1))
                .skip(1)
                .map(step -> step.replace("~1", "/").replace("~0", "~"))
                .toList();
        Json value = operation.get("value");
        for (int i = 0; i < Math.min(pointer.size(), field.steps().size()); i++) {
            if (field.steps().get(i) instanceof String key && !key.equals(pointer.get(i))) {
                return Optional.empty();
            }
        }
        return pointer.size() <= field.steps().size()
                ? same(field, value, pointer.size())
                : Optional.of(value).filter(inner -> inner.exists() && holds(field.value(), inner));
    }

    private static Optional<Json> same(Field field, Json written, int depth) {
        Field.Counterpart found = field.in(written, depth);
        return Optional.of(found.value())
                .filter(value -> found.whole() && value.exists() && Field.isPartOf(value, field.value()));
    }

    private static boolean holds(Json whole, Json part) {
        return whole.equals(part) || Document.children(whole).stream().anyMatch(child -> holds(child, part));
    }
}
