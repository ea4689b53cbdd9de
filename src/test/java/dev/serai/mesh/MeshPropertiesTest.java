package dev.serai.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.serai.mesh.Submission.Api;
import dev.serai.resource.Difference;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Patch;
import io.fabric8.zjsonpatch.JsonPatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The patches are applied by fabric8's implementation of RFC 6902, not by ours. */
class MeshPropertiesTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final MeshDefaults DEFAULTS = new MeshDefaults("v1.1", "v2.5", "default");

    @Property
    void thePatchAppliesToTheRawObjectAndLeavesNothingToPatch(@ForAll("submissions") Submission mesh) {
        Json patched = patched(mesh);

        assertThat(patches(with(mesh, patched))).isEmpty();
    }

    @Property
    void nothingThatTheClientSetIsChanged(@ForAll("submissions") Submission mesh) {
        assertThat(Difference.between(mesh.object(), patched(mesh)))
                .allSatisfy(difference -> assertThat(difference.before()).isIn(null, "", List.of()));
    }

    private static Json patched(Submission mesh) {
        JsonNode patch =
                MAPPER.valueToTree(patches(mesh).stream().map(Patch::toMap).toList());
        return JsonText.parse(
                JsonPatch.apply(patch, MAPPER.valueToTree(mesh.object().value()))
                        .toString());
    }

    private static List<Patch> patches(Submission mesh) {
        Map<String, Object> object = mesh.object().toMap();
        List<Patch> patches = new ArrayList<>();
        List<Function<Submission, Optional<Patch>>> rules =
                List.of(DEFAULTS::version, DEFAULTS::routes, DEFAULTS::profiles);
        rules.forEach(rule -> rule.apply(with(mesh, Json.of(object))).ifPresent(patch -> {
            patch.applyTo(object);
            patches.add(patch);
        }));
        return patches;
    }

    private static Submission with(Submission mesh, Json object) {
        return new Submission(mesh.api(), mesh.creating(), object, mesh.oldObject());
    }

    @Provide
    Arbitrary<Submission> submissions() {
        Arbitrary<String> unknown = member("future", Arbitraries.of("0", "false", "{}"));
        Arbitrary<String> route = object(member("enabled", Arbitraries.of("true", "false")), unknown);
        Arbitrary<String> spec = object(
                member("version", Arbitraries.of("\"\"", "\"v2.4\"", "\"v2.5\"", "\"v2.10\"", "\"InvalidVersion\"")),
                member("profiles", Arbitraries.of("[]", "[\"small\"]")),
                member("template", Arbitraries.of("\"\"", "\"small\"")),
                member("gateways", object(member("openshiftRoute", route), unknown)),
                unknown);
        Arbitrary<Json> mesh = object(member("spec", spec)).map(JsonText::parse);
        return Combinators.combine(Arbitraries.of(Api.class), Arbitraries.of(true, false), mesh, mesh)
                .as(Submission::new);
    }

    /** Left out, null, or with one of the values. */
    private static Arbitrary<String> member(String key, Arbitrary<String> values) {
        return values.injectNull(0.15).map(value -> "\"" + key + "\":" + value).injectNull(0.25);
    }

    @SafeVarargs
    private static Arbitrary<String> object(Arbitrary<String>... members) {
        return Combinators.combine(List.of(members))
                .as(texts -> texts.stream().flatMap(Stream::ofNullable).collect(Collectors.joining(",", "{", "}")));
    }
}
