package dev.serai.checks.fields;

import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.JsonSchemaException;
import dev.serai.checks.Configuration;
import dev.serai.policy.Catalogue;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Schema;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What is wrong with the fields of manifests.  */
public final class Fields {
    private static final Pattern TYPE = Pattern.compile("([a-z0-9.-]+/)?[a-z][a-z0-9-]* [A-Za-z][A-Za-z0-9-]*");

    private final Catalogue catalogue;
    private final Function<Kind, Optional<Json>> served;
    private final Map<Kind, Optional<Json>> crds = new HashMap<>();
    private final Map<String, Optional<Map.Entry<String, String>>> slips = new HashMap<>();
    private final Map<Kind, Keys> keys = new HashMap<>();
    private final Map<String, ValueRules> rules = new HashMap<>();

    private Fields(Catalogue catalogue, Function<Kind, Optional<Json>> served) {
        this.catalogue = catalogue;
        this.served = served;
    }

    /** @throws CannotRunException for a CRD that is no schema */
    public static void check(Configuration configuration, Consumer<Finding> findings) {
        Fields fields = new Fields(PolicyReader.catalogue(configuration.model()), configuration.crds());
        configuration.declared().stream()
                .filter(object -> object.ref().kind().equals(Kind.CRD))
                .map(Resource::json)
                .forEach(crd -> fields.crds.put(KindInfo.definedBy(crd), Optional.of(crd)));
        for (Resource object : configuration.declared()) {
            try {
                fields.judge(object.ref(), object.json()).forEach(findings);
            } catch (MalformedException e) {
                findings.accept(Finding.malformed(object.ref(), e));
            } catch (JsonSchemaException | PatternSyntaxException e) {
                throw new CannotRunException(
                        Text.line("The CRD of " + object.ref().kind() + " has a rule that cannot be used ("
                                + e.getMessage() + "); correct the CRD."));
            }
        }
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
            slips.computeIfAbsent(apiVersion + " " + ref.kind().name(), type -> mistyped(ref.kind(), apiVersion))
                    .ifPresent(slip -> findings.add(
                            Finding.warning(new FieldRef(ref, slip.getKey()), Reason.InvalidValue, slip.getValue())
                                    .aboutField()));
        }
        return findings;
    }

    /** A field, and what is wrong with it. An object of a kind that nothing reads would pass without a word. */
    private static Optional<Map.Entry<String, String>> mistyped(Kind kind, String apiVersion) {
        Optional<Kind> meant = KnownKinds.describe(kind).isPresent() ? Optional.empty() : meant(kind);
        if (meant.isPresent()) {
            return Optional.of(
                    meant.get().name().equals(kind.name())
                            ? Map.entry(
                                    "apiVersion",
                                    Text.quote(apiVersion)
                                            + " is of no group that Serai knows, so the object is ignored; write "
                                            + meant.get().group())
                            : Map.entry(
                                    "kind",
                                    Text.quote(kind.name())
                                            + " is none that Serai knows, so the object is ignored; write "
                                            + meant.get().name()));
        }
        return TYPE.matcher(apiVersion + " " + kind.name()).matches() || Placeholder.isIn(apiVersion + kind.name())
                ? Optional.empty()
                : Optional.of(Map.entry(
                        "apiVersion",
                        Text.quote(apiVersion) + " with kind " + Text.quote(kind.name())
                                + " is no type that an API server can have; write them as in apps/v1 and Deployment"));
    }

    private static Optional<Kind> meant(Kind kind) {
        return KnownKinds.all().stream()
                .map(KindInfo::kind)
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
                                new FieldRef(ref, "apiVersion"),
                                Reason.InvalidValue,
                                apiVersion + " is not served by the CRD; write " + String.join(" or ", versions))
                        .aboutField());
    }
}
