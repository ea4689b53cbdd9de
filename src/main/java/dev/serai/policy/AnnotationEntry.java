package dev.serai.policy;

import dev.serai.model.Protection;
import dev.serai.model.TextMatch;
import dev.serai.resource.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one annotation of an Ingress does to its guards. {@code docs/catalogue.md} describes each field.
 *
 * @param profile of the controllers that read it
 * @param names with their prefix; the first that is set counts. One that ends in {@code *} stands for all that start so.
 * @param keys of the controller's ConfigMap, which count where none of the names is set
 * @param when by name, what the values beside it must match; {@code value} is its own, and an absent one is empty
 * @param needs the same, of the Ingress that is judged, where the annotation may be another's
 * @param weakens turns these conditional, if all of them hold
 * @param undoes whether what it clouds may also be taken away
 * @param refuses the status that every request gets; 0 for none
 */
public record AnnotationEntry(
        String profile,
        List<String> names,
        List<String> keys,
        Scope scope,
        Map<String, TextMatch> when,
        Map<String, TextMatch> unless,
        Map<String, TextMatch> needs,
        Set<Protection> gives,
        Set<Protection> weakens,
        Set<Protection> clouds,
        boolean undoes,
        int refuses,
        boolean critical,
        String instead) {
    public static final String OWN_VALUE = "value";

    public enum Scope {
        INGRESS,
        /** That of the host's oldest Ingress holds for all. */
        HOST,
        /** The same, but only for those that have none. */
        INHERITED
    }

    static List<AnnotationEntry> readAll(Form table) {
        String profile = table.get("annotationsOf").text();
        String prefix = table.get("prefix").text();
        List<AnnotationEntry> entries = table.inners("entries").stream()
                .map(entry -> read(entry, profile, prefix))
                .toList();
        table.refuseOtherKeys();
        return entries;
    }

    private static AnnotationEntry read(Form form, String profile, String prefix) {
        AnnotationEntry entry = new AnnotationEntry(
                profile,
                form.list("names", name -> prefix + name.text()),
                form.list("keys", Json::text),
                form.choice("scope", Scope.INGRESS),
                tests(form.get("when"), prefix),
                tests(form.get("unless"), prefix),
                tests(form.get("needs"), prefix),
                form.choices("gives", Protection.class),
                form.choices("weakens", Protection.class),
                form.choices("clouds", Protection.class),
                form.get("undoes").bool(),
                (int) form.get("refuses").integer(0),
                form.get("critical").bool(),
                form.get("instead").text());
        form.refuseOtherKeys();
        return entry;
    }

    private static Map<String, TextMatch> tests(Json written, String prefix) {
        Map<String, TextMatch> tests = new HashMap<>();
        written.fields().forEach((name, expression) -> {
            TextMatch test = TextMatch.regex(expression.text());
            test.fault().ifPresent(fault -> {
                throw expression.malformed(fault);
            });
            tests.put(name.equals(OWN_VALUE) ? name : prefix + name, test);
        });
        return tests;
    }

    public boolean covers(String annotation) {
        for (String name : names) {
            if (name.endsWith("*")
                    ? annotation.regionMatches(0, name, 0, name.length() - 1)
                    : name.equals(annotation)) {
                return true;
            }
        }
        return false;
    }
}
