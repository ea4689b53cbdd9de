package dev.serai.policy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads one entry of a catalogue file. A mistake is a {@link MalformedException} that says what to write. */
final class EntryReader {
    private static final FieldPath SPEC = new FieldPath(List.of("spec"));

    private EntryReader() {}

    static Entry read(Json json) {
        return read(new Form(json, new AskedKeys()));
    }

    static Entry read(Form form) {
        Json name = form.required("kind", "SecurityPolicy");
        Kind kind = kind(
                name,
                name.text() + "."
                        + form.required("group", "gateway.envoyproxy.io").text());
        if (!kind.name().equals(name.text())
                || !Character.isUpperCase(kind.name().charAt(0))) {
            throw name.malformed("must be written as in a manifest, such as SecurityPolicy, without its group");
        }
        Json root = form.get("root");
        Entry entry = new Entry(
                kind,
                true,
                switch (root.text("spec")) {
                    case "spec" -> SPEC;
                    case "" -> new FieldPath(List.of());
                    default -> FieldPath.of(root);
                },
                attaching(form),
                enforcing(form),
                merging(form),
                meaning(form),
                Reliance.read(form));
        form.refuseOtherKeys();
        requireCoherent(entry, form);
        return entry;
    }

    private static Attaching attaching(Form form) {
        form.required("attach", "[targetRefs]");
        return new Attaching(
                form.choices("attach", Attaching.Method.class),
                form.list("targets", EntryReader::kind),
                form.get("sections").bool(),
                form.get("crossNamespace").bool(),
                form.choice("drawn", Attaching.Drawn.POLICY),
                form.optional("selector", FieldPath::of),
                form.get("annotation").text(),
                form.optional("fallback", EntryReader::kind),
                form.optional("global", EntryReader::selector),
                form.get("globalClass").text(),
                form.optional("includes", FieldPath::of),
                form.optional("narrows", FieldPath::of),
                form.optional("host", FieldPath::of));
    }

    private static Enforcing enforcing(Form form) {
        return new Enforcing(
                form.list("controllers", Json::text),
                form.list("exceptControllers", Json::text),
                form.list("actsOn", EntryReader::kind),
                form.list("onConnections", Json::text),
                form.choices("skip", Skip.class),
                form.choices("requires", Enforcing.Requirement.class),
                form.optional("needs", EntryReader::kind),
                form.optional("through", EntryReader::kind),
                form.optional("generated", EntryReader::selector),
                form.optional("issuer", FieldPath::of),
                form.choice("onInvalid", Enforcing.OnInvalid.UNKNOWN),
                form.get("matchedBy").text());
    }

    private static Merging merging(Form form) {
        return new Merging(
                form.choice("sameTarget", Merging.SameTarget.COMBINE),
                form.choice("levels", Merging.Levels.LISTED),
                form.list("clashOn", FieldPath::of),
                form.list("rules", FieldPath::of),
                form.list("gates", Json::text),
                form.get("listKeys").textFields(),
                form.get("notInherited").textFields(),
                form.get("identity").text(),
                form.list("reorderedBy", Json::text));
    }

    private static Meaning meaning(Form form) {
        Map<Protection, List<Clause>> protects = new EnumMap<>(Protection.class);
        Form byProtection = form.inner("protects");
        for (Protection protection : Protection.values()) {
            List<Clause> clauses = byProtection.inners(protection.toString()).stream()
                    .map(EntryReader::clause)
                    .toList();
            if (!clauses.isEmpty()) {
                protects.put(protection, clauses);
            }
        }
        byProtection.refuseOtherKeys();
        Map<Protection, List<Clause>> opaque = new EnumMap<>(Protection.class);
        for (Form each : form.inners("opaque")) {
            Set<Protection> about = each.choices("for", Protection.class);
            Clause clause = clause(each);
            (about.isEmpty() ? Protection.ALL : about)
                    .forEach(protection -> opaque.computeIfAbsent(protection, any -> new ArrayList<>())
                            .add(clause));
        }
        return new Meaning(
                protects,
                opaque,
                form.inners("weakens").stream().map(EntryReader::weakening).toList(),
                byPath(form.get("caveats"), Json::text),
                byPath(form.get("supersedes"), EntryReader::kind),
                byPath(form.get("disputes"), EntryReader::kind),
                form.inners("answers").stream().map(EntryReader::answer).toList(),
                byPath(form.get("keeps"), step -> Form.oneOf(step.text(), step, Profile.Normalising.class)),
                form.optional("verifiesTokens", FieldPath::of),
                form.get("judgedByJob").bool(),
                form.list("hides", ending -> ending.text().toLowerCase(Locale.ROOT)));
    }

    private static Meaning.Weakening weakening(Form form) {
        form.required("for", "[authentication]");
        Set<Protection> about = form.choices("for", Protection.class);
        String effect = form.required("says", "admits everyone while its service is down")
                .text();
        return new Meaning.Weakening(about, clause(form), effect);
    }

    private static Meaning.Answer answer(Form form) {
        String effect = form.required("says", "answers by itself").text();
        return new Meaning.Answer(form.optional("status", FieldPath::of), effect, clause(form));
    }

    private static Clause clause(Form form) {
        Clause clause = new Clause(
                form.list("any", FieldPath::of),
                form.list("with", FieldPath::of),
                form.list("unless", FieldPath::of),
                form.list("except", FieldPath::of),
                form.list("narrowedBy", FieldPath::of),
                form.list("when", FieldPath::of),
                form.list("skipsPreflight", FieldPath::of),
                form.list("controllers", Json::text),
                form.choices("test", Clause.Check.class));
        form.refuseOtherKeys();
        if (clause.any().isEmpty() && form.get("any").exists()) {
            throw form.get("any").malformed("must name a field; leave it out for a clause that always holds");
        }
        return clause;
    }

    private static void requireCoherent(Entry entry, Form form) {
        Attaching attaching = entry.attaching();
        Merging merging = entry.merging();
        boolean structural = entry.kind().group().equals(GatewayApi.GROUP)
                && !entry.kind().name().endsWith("Policy");
        if (attaching.methods().isEmpty()) {
            throw form.get("attach").malformed("must name a way, such as targetRefs");
        }
        if (entry.isInline()
                        != (structural
                                && (entry.kind().equals(GatewayApi.GATEWAY)
                                        || entry.kind().equals(Catalogue.LISTENER)
                                        || GatewayApi.ROUTES.contains(entry.kind())))
                || structural && !attaching.methods().equals(Set.of(Attaching.Method.INLINE))) {
            throw form.get("attach")
                    .malformed("must be [inline] for a Gateway, a Listener or a route, and only for those");
        }
        if (entry.attaches(Attaching.Method.WORKLOAD)) {
            form.required("selector", "selector.matchLabels");
        }
        if (entry.attaches(Attaching.Method.HOST)) {
            form.required("host", "host");
        }
        if (entry.attaches(Attaching.Method.CONSUMER)
                || entry.attaches(Attaching.Method.ANNOTATION) && attaching.global() == null) {
            form.required("annotation", "example.com/plugins");
        }
        if (merging.levels() == Merging.Levels.DEFAULTS_OVERRIDES) {
            form.required("rules", "[limits.*]");
        }
        if (merging.sameTarget() == Merging.SameTarget.COMBINE_UNLESS_CLASH) {
            form.required("clashOn", "[dryRun]");
        }
    }

    static <T> Map<FieldPath, T> byPath(Json mapping, Function<Json, T> reader) {
        Map<FieldPath, T> read = new LinkedHashMap<>();
        mapping.fields().forEach((path, value) -> {
            try {
                read.put(FieldPath.of(Json.of(path)), reader.apply(value));
            } catch (MalformedException e) {
                throw e.path().isEmpty() ? value.malformed(String.valueOf(e.getMessage())) : e;
            }
        });
        return read;
    }

    /** Without a group it is one of Gateway API's, or a Service. */
    static Kind kind(Json written) {
        Kind kind = kind(written, written.text());
        if (!kind.group().isEmpty() || kind.equals(Kind.SERVICE)) {
            return kind;
        }
        return Stream.of(List.of(GatewayApi.GATEWAY_CLASS), GatewayApi.PARENTS, GatewayApi.ROUTES)
                .flatMap(List::stream)
                .filter(known -> known.name().equals(kind.name()))
                .findFirst()
                .orElseThrow(() -> written.malformed(
                        "must be a kind of Gateway API, Service, or Kind.group, not " + Text.quote(written.text())));
    }

    private static Kind kind(Json place, String text) {
        try {
            return Kind.parse(text);
        } catch (IllegalArgumentException e) {
            throw place.malformed("is wrong: " + e.getMessage());
        }
    }

    private static Selector selector(Json written) {
        try {
            return Selector.parse(written.text());
        } catch (IllegalArgumentException e) {
            throw written.malformed("is wrong: " + e.getMessage());
        }
    }
}
