package dev.serai.model;

import java.util.List;

/** A guard that lets some requests pass unchecked: those that meet all the tests of one exemption. */
public record Exempting(Protections given, List<List<FieldTest>> exemptions) implements RequestGuard {
    public static final List<FieldTest> PREFLIGHT = List.of(RequestField.METHOD.is(TextMatch.exact("OPTIONS")));

    @Override
    public Protections apply(Request request, Protections found) {
        return exemptions.stream().anyMatch(tests -> tests.stream().allMatch(test -> test.passes(request)))
                ? found
                : found.and(given);
    }

    @Override
    public List<FieldTest> distinctions(String hostname) {
        return exemptions.stream().flatMap(List::stream).toList();
    }
}
