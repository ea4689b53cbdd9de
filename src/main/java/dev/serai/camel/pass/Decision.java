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

    record Warning(String message) implements Decision {}

    /** A change to the object under review. */
    sealed interface Amendment extends Decision {
        /** Changes the object, and adds the patches that do the same to it. */
        void applyTo(Map<String, Object> object, List<Patch> patches);

        /** As it was asked for, whatever the object holds. */
        Patch asked();

        /** Of a patch that a bean has worked out from that object. */
        static Amendment of(Patch patch, Json object) {
            Object value = patch.value();
            return value == null
                    ? new Removal(patch.path(), false)
                    : new Edit(
                            patch.path(), value, !Patch.at(object, patch.path()).exists());
        }
    }

    /** @param creates whether the step saw no such field, so that it means to keep what another branch has put there */
    record Edit(List<String> path, Object value, boolean creates) implements Amendment {
        @Override
        public void applyTo(Map<String, Object> object, List<Patch> patches) {
            Json present = Json.of(object);
            if (creates
                    && value instanceof Map<?, ?> members
                    && Patch.at(present, path).isObject()) {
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

        @Override
        public Patch asked() {
            return new Patch(path, value);
        }
    }

    /** @param inBranch whether other branches go by the same indexes */
    record Removal(List<String> path, boolean inBranch) implements Amendment {
        @Override
        public void applyTo(Map<String, Object> object, List<Patch> patches) {
            Json present = Json.of(object);
            if (inBranch && Patch.at(present, path.subList(0, path.size() - 1)).isList()) {
                throw new IllegalArgumentException("removing " + asked().pointer()
                        + " would shift the items under the other branches; set the whole list, after the join");
            }
            // The API server refuses the whole patch if there is nothing to remove.
            if (Patch.at(present, path).exists()) {
                asked().applyTo(object);
                patches.add(asked());
            }
        }

        @Override
        public Patch asked() {
            return Patch.remove(path);
        }
    }
}
