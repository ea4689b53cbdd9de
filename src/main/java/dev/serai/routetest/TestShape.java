package dev.serai.routetest;

import dev.serai.cluster.Event;
import dev.serai.model.Protection;
import dev.serai.model.State;
import dev.serai.resource.Finding;
import dev.serai.resource.Shape;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The keys of a {@code *.test.yaml}. */
public final class TestShape {
    private static final Shape NAME = Shape.TEXT;
    private static final Shape MANIFESTS =
            Shape.either(Shape.TEXT, Shape.ANY.byName()).oneOrMore();
    private static final String ABOUT = "Kind namespace/name, or Kind name.";
    private static final String PART = "Some part of the text.";

    static final Shape FINDING = about().key("reason", Shape.TEXT, "")
            .key("severity", Shape.among(List.of(Finding.Severity.values())), "")
            .key("message", Shape.TEXT, PART);
    static final Shape DENIAL = about().key("message", Shape.TEXT, PART);
    static final Shape EVENT = about().key("type", Shape.among(List.of(Event.Type.values())), "")
            .key("reason", Shape.TEXT, "")
            .key("message", Shape.TEXT, PART);
    static final Shape SEND = about().key("route", Shape.TEXT, "The id of the route that the message began in.")
            .key("to", Shape.TEXT, "Some part of the endpoint's URI.")
            .key("body", Shape.ANY, "A string is compared with the whole body, and fields with the body as JSON.");

    static final Shape PROTECTIONS = protections();
    static final Shape REQUEST = Shape.MAPPING
            .key("url", Shape.TEXT, "")
            .key("method", Shape.TEXT, "GET unless it is given.")
            .key("headers", Shape.TEXT.byName(), "")
            .key("gateway", Shape.TEXT, "Only this one answers.")
            .key("outcome", Shape.TEXT, "As serai request gives it, such as forward or no-listener.")
            .key("status", new Shape(Map.of("type", "integer")), "")
            .key("location", Shape.TEXT, "Of a redirect.")
            .key(
                    "backend",
                    Shape.TEXT.oneOrMore(),
                    "All that get a share, as namespace/name:port; the port may be left out.")
            .key("protection", PROTECTIONS, "")
            .requiring("url");

    static final Shape EXPECT = Shape.MAPPING
            .key(
                    "objects",
                    Shape.ANY.byName().requiring("kind", "metadata").oneOrMore(),
                    "Some fields of each. A null asks for no such field.")
            .key("absent", NAME.oneOrMore(), ABOUT)
            .key("findings", complete(FINDING), "All of them, or none.")
            .key("denials", complete(DENIAL), "All of them, or none.")
            .key("events", complete(EVENT), "All of them, or none.")
            .key("sends", complete(SEND), "All that go to other systems, or none.")
            .key("requests", REQUEST.oneOrMore(), "Where each goes, and what guards it.");

    static final Shape USER = Shape.MAPPING.key("username", Shape.TEXT, "").key("groups", Shape.TEXT.list(), "");
    static final Shape STEP = Shape.MAPPING
            .key("name", Shape.TEXT, "")
            .key("user", USER, "Who applies and deletes, for the admission routes.")
            .key("apply", MANIFESTS, "Files, folders or objects, as for kubectl apply.")
            .key("delete", NAME.oneOrMore(), ABOUT)
            .key("expect", EXPECT, "What must hold once the routes rest.");

    public static final Shape FILE = Shape.MAPPING
            .key("routes", Shape.TEXT, "A folder of route files, or an Integration's file, from this file's folder.")
            .key("jobs", Shape.TEXT.oneOrMore(), "The route files to run, by base name.")
            .key("settings", Shape.SCALAR.byName(), "As for -p.")
            .key("manifests", MANIFESTS, "What is there at first: files, folders or objects.")
            .key("expect", EXPECT, "What must hold of those once the routes rest.")
            .key("steps", STEP.list(), "Changes, one after the other.");

    private TestShape() {}

    private static Shape about() {
        return Shape.MAPPING.key("object", NAME, ABOUT);
    }

    private static Shape complete(Shape entry) {
        return Shape.either(Shape.among(List.of("none")), entry, entry.list());
    }

    // As for kubectl, a bare on or off is a boolean.
    private static Shape protections() {
        Shape state = Shape.among(
                Stream.concat(Stream.of(State.values()), Stream.of(true, false)).toList());
        Shape all = Shape.MAPPING;
        for (Protection protection : Protection.values()) {
            all = all.key(protection.toString(), state, "");
        }
        return all;
    }
}
