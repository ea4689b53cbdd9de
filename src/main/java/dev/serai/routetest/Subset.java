package dev.serai.routetest;

import dev.serai.resource.Json;
import dev.serai.resource.Text;
import java.util.List;

/** Compares some of an object's fields, as a test gives them, with the whole. */
final class Subset {
    private Subset() {}

    /**
     * The fields that differ, a line each. A null asks for no such field. Each item of a list of objects must fit some
     * item; any other list, and an empty object, must be equal.
     */
    static List<String> differences(Json expected, Json actual) {
        if (expected.isObject() && !expected.fields().isEmpty() && (actual.isObject() || !actual.exists())) {
            return expected.fields().entrySet().stream()
                    .flatMap(field -> differences(field.getValue(), actual.get(field.getKey())).stream())
                    .toList();
        }
        boolean fits = isListOfObjects(expected) && actual.isList()
                ? Pairing.of(
                                expected.items(),
                                actual.items(),
                                (one, other) -> differences(one, other).isEmpty())
                        .unmet()
                        .isEmpty()
                : expected.equals(actual);
        return fits
                ? List.of()
                : List.of((actual.path() + " is " + shown(actual) + ", not " + shown(expected)).strip());
    }

    private static boolean isListOfObjects(Json value) {
        return value.isList()
                && !value.items().isEmpty()
                && value.items().stream().allMatch(Json::isObject);
    }

    private static String shown(Json value) {
        return value.exists() ? Text.cut(value.toString(), 400) : "missing";
    }
}
