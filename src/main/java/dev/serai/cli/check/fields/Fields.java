package dev.serai.cli.check.fields;

import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.JsonSchemaException;
import dev.serai.cluster.memory.Schema;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.policy.Catalogue;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What is wrong with the fields of manifests. Each message starts with the path of its field. Internal. */
public final class Fields {
    private static final Pattern TYPE = Pattern.compile("([a-z0-9.-]+/)?[a-z][a-z0-9-]* [A-Za-z][A-Za-z0-9-]*");

    private final Catalogue catalogue;
    private final Function<Kind, Optional<Json>> served;
    private final Map<Kind, Optional<Json>> crds = new HashMap<>();
    private final Map<Kind, Optional<Kind>> slips = new HashMap<>();
    private final Map<Kind, Keys> keys = new HashMap<>();
    private final Map<String, ValueRules> rules = new HashMap<>();

    private Fields(Catalogue catalogue, Function<Kind, Optional<Json>> served) {
        this.catalogue = catalogue;
        this.served = served;
    }

    /**
     * @param served asked for the CRD of a kind that the files do not define
     * @throws CannotRunException for a field of the wrong type, or a CRD that is no schema
     */
    public static List<Finding> in(Manifests manifests, Catalogue catalogue, Function<Kind, Optional<Json>> served) {
        Fields fields = new Fields(catalogue, served);
        manifests.all().stream()
                .filter(manifest -> manifest.ref().kind().equals(Kind.CRD))
                .map(Manifest::json)
                .forEach(crd -> fields.crds.put(KindInfo.definedBy(crd), Optional.of(crd)));
        List<Finding> findings = new ArrayList<>();
        for (Manifest manifest : manifests.all()) {
            try {
                findings.addAll(fields.judge(manifest.ref(), manifest.json()));
            } catch (MalformedException e) {
                throw manifest.malformed(String.valueOf(e.getMessage()));
            } catch (JsonSchemaException | PatternSyntaxException e) {
                throw manifest.source()
                        .refuse("the CRD of " + manifest.ref().kind() + " has a rule that cannot be used ("
                                + e.getMessage() + "); correct the CRD");
            }
        }
        return findings;
    }

    private List<Finding> judge(Ref ref, Json object) {
        String apiVersion = object.get("apiVersion").text();
        Optional<Json> crd = crds.computeIfAbsent(ref.kind(), served);
        Json schema = crd.map(found -> Schema.of(found, apiVersion.substring(apiVersion.indexOf('/') + 1)))
                .orElse(Json.ABSENT);
        List<Finding> findings = new ArrayList<>(UnknownFields.in(
                ref, object, schema, keys.computeIfAbsent(ref.kind(), kind -> Keys.of(kind, catalogue))));
        if (schema.exists()) {
            findings.addAll(rules.computeIfAbsent(apiVersion + " " + ref.kind(), key -> new ValueRules(schema))
                    .brokenBy(ref, object));
        }
        crd.flatMap(found -> unserved(ref, apiVersion, found)).ifPresent(findings::add);
        if (crd.isEmpty()) {
            mistyped(ref.kind(), apiVersion)
                    .ifPresent(message -> findings.add(Finding.warning(ref, "InvalidValue", message)));
        }
        return findings;
    }

    // An object of a kind that nothing reads would pass without a word.
    private Optional<String> mistyped(Kind kind, String apiVersion) {
        Optional<Kind> meant = slips.computeIfAbsent(kind, Fields::meant);
        if (meant.isPresent()) {
            return Optional.of(
                    meant.get().name().equals(kind.name())
                            ? "apiVersion " + Text.quote(apiVersion)
                                    + " is of no group that Serai knows, so the object is ignored; write "
                                    + meant.get().group()
                            : "kind " + Text.quote(kind.name())
                                    + " is none that Serai knows, so the object is ignored; write "
                                    + meant.get().name());
        }
        return TYPE.matcher(apiVersion + " " + kind.name()).matches() || Placeholder.isIn(apiVersion + kind.name())
                ? Optional.empty()
                : Optional.of("apiVersion " + Text.quote(apiVersion) + " with kind " + Text.quote(kind.name())
                        + " is no type that an API server can have; write them as in apps/v1 and Deployment");
    }

    private static Optional<Kind> meant(Kind kind) {
        return KnownKinds.all().stream()
                .map(KindInfo::kind)
                .filter(known -> KnownKinds.describe(kind).isEmpty())
                .filter(known -> known.name().equals(kind.name())
                        ? Keys.meant(kind.group(), List.of(known.group())).isPresent()
                        : known.group().equals(kind.group())
                                && Keys.meant(kind.name(), List.of(known.name()))
                                        .isPresent())
                .findFirst();
    }

    private static Optional<Finding> unserved(Ref ref, String apiVersion, Json crd) {
        List<String> versions = crd.get("spec", "versions").items().stream()
                .filter(version -> version.get("served").bool())
                .map(version -> ref.kind().group() + "/" + version.get("name").text())
                .toList();
        return versions.contains(apiVersion)
                ? Optional.empty()
                : Optional.of(Finding.warning(
                        ref,
                        "InvalidValue",
                        "apiVersion " + apiVersion + " is not served by the CRD; write "
                                + String.join(" or ", versions)));
    }
}
