package dev.serai.routetest;

import dev.serai.manifests.AuthoredFile;
import dev.serai.manifests.Source;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code expect} of one step. */
final class Expectations {
    private final AuthoredFile file;
    private final Json expect;
    private final List<ExpectedRequest> requests;

    /** @throws MalformedException if one is misspelt or empty */
    Expectations(AuthoredFile file, Json expect) {
        this.file = file;
        this.expect = expect.exists() ? StrictKeys.only(expect, TestShape.EXPECT) : expect;
        this.requests = listed("requests").stream().map(ExpectedRequest::new).toList();
        listed("objects").forEach(Expectations::nameOf);
        listed("absent").forEach(ObjectName::of);
        Arrays.stream(Happening.values()).forEach(each -> each.entries(expect.get(each.key())));
    }

    boolean isEmpty() {
        return !expect.exists();
    }

    /** @throws CannotRunException for an expectation that could never fail */
    List<Unmet> misses(Source step, Observation observation) {
        List<Unmet> misses = new ArrayList<>();
        Arrays.stream(Happening.values())
                .forEach(each -> misses.addAll(each.misses(file, step, expect.get(each.key()), observation)));
        listed("objects").forEach(object -> present(object, observation).ifPresent(misses::add));
        listed("absent").forEach(name -> absent(name, observation).ifPresent(misses::add));
        requests.forEach(request -> request.miss(file, observation).ifPresent(misses::add));
        return misses;
    }

    private Optional<Unmet> present(Json expected, Observation observation) {
        ObjectName name = nameOf(expected);
        Map<String, Object> fields = expected.toMap();
        fields.keySet().removeAll(List.of("apiVersion", "kind"));
        List<String> got = find(name, observation)
                .map(object -> Subset.differences(Json.of(fields), object.json()))
                .orElseGet(() -> List.of("no such object" + namesakes(name, observation)));
        return got.isEmpty()
                ? Optional.empty()
                : Optional.of(miss(
                        expected, name + " with " + Text.cut(JsonText.write(fields), 400), got, name, observation));
    }

    private Optional<Unmet> absent(Json written, Observation observation) {
        ObjectName name = ObjectName.of(written);
        KindInfo kind = observation.kinds().stream()
                .filter(info -> name.isOf(info.kind()))
                .findFirst()
                .orElseThrow(() -> file.source(written.path())
                        .refuse("there is no kind " + name.kind() + "; correct it, or add its CRD to the manifests"));
        if (kind.namespaced() != name.qualifiedName().contains("/")) {
            throw file.source(written.path())
                    .refuse("a " + name.kind() + " is named as "
                            + (kind.namespaced() ? "NAMESPACE/NAME" : "NAME alone"));
        }
        return find(name, observation)
                .map(object -> miss(written, "no " + name, List.of("it exists"), name, observation));
    }

    private Unmet miss(Json at, String expected, List<String> got, ObjectName about, Observation observation) {
        return new Unmet(file.source(at.path()), expected, got, observation.passesAbout(about::names));
    }

    private List<Json> listed(String key) {
        return StrictKeys.oneOrMore(expect.get(key));
    }

    private static Optional<Resource> find(ObjectName name, Observation observation) {
        return observation.outcome().objects().stream()
                .filter(object -> name.names(object.ref()))
                .findFirst();
    }

    private static String namesakes(ObjectName name, Observation observation) {
        List<String> others = observation.outcome().objects().stream()
                .filter(object -> name.isOf(object.ref().kind()))
                .limit(5)
                .map(object -> object.ref().qualifiedName())
                .toList();
        return others.isEmpty() ? "" : "; of that kind there are " + String.join(", ", others);
    }

    private static ObjectName nameOf(Json object) {
        StrictKeys.require(object, "kind");
        StrictKeys.require(object.get("metadata"), "name");
        Ref ref = Ref.of(object);
        return new ObjectName(ref.kind().toString(), ref.qualifiedName());
    }
}
