package dev.serai.console;

import dev.serai.resource.Ref;

/** An object as the page names it. */
record Named(String locator, String kind, String namespace, String name) {
    static Named of(Ref object) {
        return new Named(object.locator(), object.kind().name(), object.namespace(), object.name());
    }
}
