package dev.serai.constraint;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.Json;
import dev.serai.resource.MergePatch;
import dev.serai.testing.CaseFiles;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A case gives a Constraint in namespace {@code clusters-1}, and the {@code targets} of its name: by kind, the namespace
 * in their mark. It expects the annotations before the target is written, the targets deleted, and the annotations after.
 */
class ClaimsTest {
    static List<Named<Json>> claims() throws IOException {
        return CaseFiles.in("constraint-claims");
    }

    @ParameterizedTest
    @MethodSource
    void claims(Json given) {
        if (given.get("refusal").exists()) {
            assertThatThrownBy(() -> decisions(given))
                    .isInstanceOf(CannotSyncException.class)
                    .hasMessageContaining(given.get("refusal").text());
        } else {
            assertThat(Json.of(decisions(given))).isEqualTo(given.get("expect"));
        }
    }

    private static Map<String, Object> decisions(Json given) {
        Constraint constraint = new Constraint(
                Json.of(MergePatch.apply(given, yaml("metadata: {namespace: clusters-1, name: labels}"))));
        Map<String, Object> decided = new HashMap<>();
        if (!constraint.isDue(given.get("cluster"), new Claims(constraint).hasKubermaticFinalizer())) {
            return decided;
        }
        Claims claims = new Claims(constraint);
        if (constraint.isActive()) {
            Json found = target(given, constraint.kind());
            decided.put(
                    "claimed",
                    annotations(given, claims.claim(found, given.get("adopt").bool())));
        }
        decided.put(
                "deleted",
                claims.unwanted().stream()
                        .filter(kind -> claims.owns(target(given, kind)))
                        .toList());
        if (!constraint.isTerminating()) {
            decided.put("settled", annotations(given, claims.settle()));
        }
        return decided;
    }

    private static Json target(Json given, String kind) {
        Json mark = given.get("targets", kind);
        Map<String, String> labels = mark.text().isEmpty() ? Map.of() : Map.of(Target.MARK, mark.text());
        return mark.exists() ? Json.of(Map.of("kind", kind, "metadata", Map.of("labels", labels))) : Json.ABSENT;
    }

    private static Map<String, Object> annotations(Json constraint, Map<String, Object> change) {
        return Json.of(MergePatch.apply(constraint, Json.of(change)))
                .get("metadata", "annotations")
                .toMap();
    }
}
