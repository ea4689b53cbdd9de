package dev.serai.camel;

import static dev.serai.camel.Option.ADD;
import static dev.serai.camel.Option.AFTER;
import static dev.serai.camel.Option.AT;
import static dev.serai.camel.Option.BATCH;
import static dev.serai.camel.Option.CLUSTER;
import static dev.serai.camel.Option.CODE;
import static dev.serai.camel.Option.CRD_LABEL;
import static dev.serai.camel.Option.DELETIONS;
import static dev.serai.camel.Option.FIELD;
import static dev.serai.camel.Option.GROUP;
import static dev.serai.camel.Option.IGNORE;
import static dev.serai.camel.Option.INTERVAL;
import static dev.serai.camel.Option.KIND;
import static dev.serai.camel.Option.KINDS;
import static dev.serai.camel.Option.LIVE;
import static dev.serai.camel.Option.MESSAGE;
import static dev.serai.camel.Option.NAME;
import static dev.serai.camel.Option.NAMESPACE;
import static dev.serai.camel.Option.OPERATIONS;
import static dev.serai.camel.Option.OWNED;
import static dev.serai.camel.Option.PATH;
import static dev.serai.camel.Option.POLICIES;
import static dev.serai.camel.Option.REASON;
import static dev.serai.camel.Option.REMOVE;
import static dev.serai.camel.Option.SELECTOR;
import static dev.serai.camel.Option.TYPE;
import static dev.serai.camel.Option.VALIDATING;
import static dev.serai.camel.Option.VALUE;
import static dev.serai.camel.Option.WHOLE;
import static dev.serai.camel.Option.WORKERS;
import static dev.serai.camel.Option.WRITE_RATE;

import dev.serai.resource.Text;
import java.util.List;
import java.util.Locale;

/** What follows {@code cluster:} in a URI. */
public enum Operation {
    WATCH(
            CLUSTER,
            KIND,
            NAMESPACE,
            NAME,
            SELECTOR,
            WORKERS,
            DELETIONS,
            BATCH,
            KINDS,
            CRD_LABEL,
            INTERVAL,
            WRITE_RATE,
            IGNORE),
    GET(CLUSTER, KIND, GROUP, NAMESPACE, NAME, SELECTOR, LIVE, IGNORE),
    LIST(CLUSTER, KIND, GROUP, NAMESPACE, SELECTOR, FIELD, VALUE, IGNORE, LIVE),
    CONDITION(TYPE, Option.STATUS, REASON, MESSAGE),
    STATUS(VALUE),
    FINALIZER(ADD, REMOVE),
    EVENT(TYPE, REASON, MESSAGE),
    APPLY(CLUSTER, KIND, GROUP, NAMESPACE, NAME, SELECTOR, WHOLE, OWNED, IGNORE),
    DELETE(CLUSTER, KIND, GROUP, NAMESPACE, NAME, SELECTOR),
    ADMIT(KIND, KINDS, POLICIES, PATH, OPERATIONS, VALIDATING),
    PATCH(PATH, VALUE, REMOVE),
    DENY(MESSAGE, CODE),
    MEMBERS(SELECTOR, WORKERS),
    WARN(MESSAGE),
    REQUEUE(AT, AFTER),
    REQUEST(VALUE),
    EXPOSURE(NAMESPACE),
    IMPACT,
    PROOF(NAME);

    private final List<Option> options;

    Operation(Option... options) {
        this.options = List.of(options);
    }

    static Operation named(String name) {
        return oneOf(List.of(values()), name, "there is no endpoint cluster:" + name);
    }

    Option option(String name) {
        return oneOf(options, name, "cluster:" + this + " has no option " + Text.quote(name));
    }

    private static <T> T oneOf(List<T> known, String text, String complaint) {
        return known.stream()
                .filter(each -> each.toString().equals(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        complaint + (known.isEmpty() ? "; it takes none" : "; choose among " + known)));
    }

    public List<Option> options() {
        return options;
    }

    /** Whether it is one of the {@link Questions}. */
    public boolean asks() {
        return this == REQUEST || this == EXPOSURE || this == IMPACT || this == PROOF;
    }

    /** Whether it starts a route. */
    public boolean consumes() {
        return this == WATCH || this == ADMIT || this == MEMBERS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
