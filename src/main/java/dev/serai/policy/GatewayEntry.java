package dev.serai.policy;

import dev.serai.model.Profile;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that Serai knows of one gateway. {@code docs/catalogue.md} describes each field.
 *
 * @param parameters the kind of object with which an installation is configured
 * @param mergedWhen where the class's parameters put all its Gateways on one proxy
 * @param variants where the parameters have a path set, the profile that holds instead
 * @param priority the annotation that gives a route its priority; empty if there is none
 * @param written for an entry that is {@code like} this one
 */
public record GatewayEntry(
        Profile profile,
        List<String> controllers,
        @Nullable Kind parameters,
        @Nullable FieldPath mergedWhen,
        Map<FieldPath, Profile> variants,
        String priority,
        Json written) {
    private static final Set<String> OWN = Set.of("controllers", "like");

    /** @param known the entries that it may be {@code like}, by name */
    static GatewayEntry read(Json item, Map<String, GatewayEntry> known, AskedKeys asked) {
        Json like = item.get("like");
        GatewayEntry model = known.get(like.text(Catalogue.SPECIFIED));
        if (model == null && like.exists()) {
            throw like.malformed("must be one of " + String.join(", ", known.keySet()));
        }
        Json inherited = model == null ? Json.ABSENT : model.written;
        Form form = new Form(item, inherited, asked);
        form.get("like");
        Map<FieldPath, Profile> variants = new LinkedHashMap<>();
        Map<String, Object> written = inherited.toMap();
        written.putAll(item.toMap());
        written.keySet().removeAll(OWN);
        EntryReader.byPath(form.get("variants"), form.named("variants", Json.of(written)))
                .forEach((path, variant) -> {
                    variants.put(path, profile(variant));
                    variant.refuseOtherKeys();
                });
        GatewayEntry entry = new GatewayEntry(
                profile(form),
                form.list("controllers", Json::text),
                form.optional("parameters", EntryReader::kind),
                form.optional("mergedWhen", FieldPath::of),
                variants,
                form.get("priority").text(),
                Json.of(written));
        form.refuseOtherKeys();
        return entry;
    }

    private static Profile profile(Form form) {
        Map<Profile.Criterion, Long> weights = new EnumMap<>(Profile.Criterion.class);
        form.get("weights")
                .fields()
                .forEach((name, weight) ->
                        weights.put(Form.oneOf(name, weight, Profile.Criterion.class), weight.integer(0)));
        if (weights.containsKey(Profile.Criterion.SUM)) {
            throw form.get("weights").malformed("cannot weigh the sum itself");
        }
        return new Profile(
                form.get("profile").text(),
                form.choice("hosts", Profile.Hosts.ALL),
                form.choice("listeners", Profile.Listeners.ISOLATED),
                order(form.get("order")),
                form.get("otherOrders").items().stream()
                        .map(GatewayEntry::order)
                        .toList(),
                weights,
                form.get("pathFirst").bool(),
                form.get("misdirects").bool(),
                form.choice("pathRegex", Profile.Anchoring.WHOLE),
                form.choice("valueRegex", Profile.Anchoring.WHOLE),
                form.choices("normalises", Profile.Normalising.class),
                form.choices("quirks", Profile.Quirk.class));
    }

    private static List<Profile.Criterion> order(Json criteria) {
        return criteria.items().stream()
                .map(each -> Form.oneOf(each.text(), each, Profile.Criterion.class))
                .toList();
    }

    /** @param settings of the installation's parameters */
    public Profile profile(Json settings) {
        return variants.entrySet().stream()
                .filter(variant -> variant.getKey().isSetIn(settings))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(profile);
    }
}
