package dev.serai.manifests.gitops;

import dev.serai.manifests.Bundle;
import dev.serai.manifests.Chart;
import dev.serai.manifests.Helm;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills the strings of an ApplicationSet's template. Go templates beyond a plain field are left to helm, which has Sprig. */
record ArgoTemplates(Side side, boolean go) {
    private static final Pattern FIELD = Pattern.compile("\\{\\{ *([\\w.\\[\\]/-]+) *}}");
    private static final String CHART = """
            {{- $all := list }}
            {{- range $parameters := .Values.sets }}
            {{- range $.Values.texts }}{{ $all = append $all (tpl . $parameters) }}{{ end }}
            {{- end }}
            filled: {{ toJson $all }}
            """;

    /** One for each set of parameters. */
    List<Json> fill(Json template, List<Json> sets) {
        Set<String> hard = new LinkedHashSet<>();
        mapped(template, text -> {
            if (go
                    && FIELD.matcher(text)
                            .replaceAll(field -> field.group(1).startsWith(".") ? "" : "{{")
                            .contains("{{")) {
                hard.add(text);
            }
            return text;
        });
        Iterator<String> filled =
                (hard.isEmpty() || sets.isEmpty() ? List.<String>of() : byHelm(hard, sets)).iterator();
        List<Json> results = new ArrayList<>();
        for (Json set : sets) {
            Map<String, String> texts = new HashMap<>();
            hard.forEach(text -> texts.put(text, filled.next()));
            Map<String, String> fields = flat(set);
            results.add(Json.of(mapped(
                    template,
                    text -> texts.computeIfAbsent(
                            text,
                            plain -> FIELD.matcher(plain)
                                    .replaceAll(field -> Matcher.quoteReplacement(fields.getOrDefault(
                                            field.group(1).substring(go ? 1 : 0), field.group())))))));
        }
        return results;
    }

    /** By names such as {@code path.basename}. */
    static Map<String, String> flat(Json parameters) {
        Map<String, String> flat = new HashMap<>();
        flatten("", parameters, flat);
        return flat;
    }

    private static void flatten(String prefix, Json part, Map<String, String> flat) {
        if (part.isObject()) {
            part.fields().forEach((key, member) -> flatten(prefix + "." + key, member, flat));
        } else if (part.isList()) {
            List<Json> items = part.items();
            for (int i = 0; i < items.size(); i++) {
                flatten(prefix + "." + i, items.get(i), flat);
            }
        } else if (!prefix.isEmpty()) {
            flat.put(prefix.substring(1), Objects.toString(part.value(), ""));
        }
    }

    private List<String> byHelm(Set<String> texts, List<Json> sets) {
        Bundle files = new Bundle();
        files.put("Chart.yaml", "{apiVersion: v2, name: template, version: 1.0.0}");
        files.put("templates/fill.yaml", CHART);
        // Argo CD's own function, for what names usually hold.
        List<String> known = texts.stream()
                .map(text -> text.replaceAll(
                        "\\| *(normalize|slugify)\\b", "| lower | replace \"_\" \"-\" | replace \"/\" \"-\""))
                .toList();
        String values = JsonText.write(
                Map.of("texts", known, "sets", sets.stream().map(Json::value).toList()));
        String output = side.helm()
                .template(
                        new Chart(files, Set.of()),
                        new Helm.Release("template", "default", List.of(values), List.of(), List.of()));
        return SourceTree.parse("its template", output).get(0).get("filled").texts();
    }

    private static @Nullable Object mapped(Json part, UnaryOperator<String> edit) {
        if (part.isObject()) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            part.fields().forEach((key, member) -> members.put(edit.apply(key), mapped(member, edit)));
            return members;
        } else if (part.isList()) {
            return part.items().stream().map(item -> mapped(item, edit)).toList();
        }
        return part.value() instanceof String text ? edit.apply(text) : part.value();
    }
}
