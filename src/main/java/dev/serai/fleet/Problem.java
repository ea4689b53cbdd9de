package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import java.util.List;

/**
 * What is wrong with one field of a ConstraintSet.
 *
 * @param path such as {@code spec.objects[1].spec.parameters.lables}
 * @param sentence begins with the path
 */
public record Problem(String path, String sentence) {
    public static List<Problem> in(Json set) {
        return ConstraintSet.of(set).problems();
    }

    static Problem at(Json field, String complaint) {
        return of(field.malformed(complaint));
    }

    static Problem of(MalformedException fault) {
        return new Problem(fault.path(), String.valueOf(fault.getMessage()));
    }
}
