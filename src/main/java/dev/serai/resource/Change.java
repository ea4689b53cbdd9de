package dev.serai.resource;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One object going from one version to another. At least one side exists. */
public record Change(@Nullable Resource before, @Nullable Resource after) {
    public enum Type {
        CREATE,
        UPDATE,
        DELETE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Type type() {
        if (after == null) {
            return Type.DELETE;
        }
        return before == null ? Type.CREATE : Type.UPDATE;
    }

    /** The object as it is now, or as it was last known. */
    public Resource latest() {
        return Objects.requireNonNull(after != null ? after : before);
    }

    public Ref ref() {
        return latest().ref();
    }

    /** What differs, without secrets and without the server's bookkeeping. */
    public List<Difference> differences() {
        return Difference.between(shown(before), shown(after)).stream()
                .filter(difference -> !difference.path().equals("metadata.resourceVersion"))
                .toList();
    }

    private static Json shown(@Nullable Resource side) {
        return side == null ? Json.ABSENT : Json.of(Redaction.of(side.json().value()));
    }
}
