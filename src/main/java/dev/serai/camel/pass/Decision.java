package dev.serai.camel.pass;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Patch;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One thing that a step has staged. */
public sealed interface Decision {
    record Judgement(Condition condition) implements Decision {}

    record Denial(AdmissionAnswer.Denied answer) implements Decision {}

    /** @param creates whether the step saw no such field, so that it means to keep what another branch has put there */
    record Edit(List<String> path, Object value, boolean creates) implements Decision {
        /** Changes the object, and adds the patches that do the same to it. */
        void applyTo(Map<String, Object> object, List<Patch> patches) {
            Json present = Json.of(object);
            if (creates
                    && value instanceof Map<?, ?> members
                    && at(present, path).isObject()) {
                members.forEach((key, member) -> new Edit(
                                Stream.concat(path.stream(), Stream.of(key.toString()))
                                        .toList(),
                                member,
                                true)
                        .applyTo(object, patches));
                return;
            }
            Patch patch = Patch.set(present, path, value);
            patch.applyTo(object);
            patches.add(patch);
        }

        /** Of a patch that a bean has worked out from that object. */
        public static Edit of(Patch patch, Json object) {
            return new Edit(
                    patch.path(), patch.value(), !at(object, patch.path()).exists());
        }

        private static Json at(Json object, List<String> path) {
            Json level = object;
            for (String key : path) {
                level = level.isObject() ? level.get(key) : Json.ABSENT;
            }
            return level;
        }
    }
}
