package dev.serai.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the ways in which a rule takes a request: a test of the path, and of other fields, which must all pass.
 *
 * @param writtenLength of the path as it is written, which some gateways rank by
 * @param call a gRPC match as it is written; its path tests the same. Null for others.
 * @param unsupported why it matches nothing, beside a bad expression; empty if it can
 */
public record Match(
        TextMatch path,
        int writtenLength,
        List<FieldTest> fields,
        @Nullable Call call,
        String unsupported) {
    public static final Match ALL = new Match(TextMatch.prefix("/"), 1, List.of(), null, "");

    /** An empty part stands for any. */
    public record Call(String service, String method, boolean regex) {
        public boolean isAny() {
            return service.isEmpty() && method.isEmpty();
        }

        /** Both parts as they are written, joined to a regular expression for the path. */
        public String pattern() {
            return "/" + (service.isEmpty() ? "[^/]+" : service) + "/" + (method.isEmpty() ? "[^/]+" : method);
        }
    }

    public Match with(TextMatch otherPath, List<FieldTest> otherFields) {
        return new Match(otherPath, writtenLength, otherFields, call, unsupported);
    }

    public Match and(FieldTest test) {
        return with(path, Stream.concat(fields.stream(), Stream.of(test)).toList());
    }

    /** The path's first. */
    public List<FieldTest> tests() {
        List<FieldTest> tests = new ArrayList<>(fields.size() + 1);
        tests.add(RequestField.PATH.is(path));
        tests.addAll(fields);
        return tests;
    }

    public boolean matches(Request request) {
        return path.matches(request.path()) && matchesFields(request);
    }

    public boolean matchesFields(Request request) {
        for (FieldTest field : fields) {
            if (!field.passes(request)) {
                return false;
            }
        }
        return true;
    }

    /** The tests that a request fails, in words. */
    public List<String> unmet(Request request) {
        return Stream.concat(
                        path.matches(request.path()) ? Stream.empty() : Stream.of(target()),
                        fields.stream().filter(field -> !field.passes(request)).map(FieldTest::toString))
                .toList();
    }

    /** Whether this surely matches every request that the other does. */
    public boolean covers(Match other) {
        return path.covers(other.path)
                && fields.stream()
                        .allMatch(own -> other.fields.stream()
                                .anyMatch(theirs -> own.equals(theirs)
                                        || own.field().equals(theirs.field())
                                                && !own.negated()
                                                && !theirs.negated()
                                                && own.value().covers(theirs.value())));
    }

    /** Why it can match nothing. */
    public Optional<String> fault() {
        Optional<String> fault = unsupported.isEmpty() ? path.fault() : Optional.of(unsupported);
        for (FieldTest field : fields) {
            fault = fault.or(field.value()::fault);
        }
        return fault;
    }

    public int count(RequestField.Type type, boolean onlyExact) {
        int count = 0;
        for (FieldTest test : fields) {
            count += test.field().type() == type && (!onlyExact || test.isExact()) ? 1 : 0;
        }
        return count;
    }

    private String target() {
        return call == null
                ? path.toString()
                : "call " + (call.service.isEmpty() ? "*" : call.service) + "/"
                        + (call.method.isEmpty() ? "*" : call.method);
    }

    /** Such as {@code POST prefix /cart, header version=2}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(target());
        for (FieldTest test : fields) {
            if (test.field().equals(RequestField.METHOD) && test.isExact()) {
                text.insert(0, test.value().value() + " ");
            } else {
                text.append(", ").append(test);
            }
        }
        return text.toString();
    }
}
