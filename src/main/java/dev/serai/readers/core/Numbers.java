package dev.serai.readers.core;

import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.stream.Stream;

/** Reads the numbers of one object. A placeholder leaves just that number unknown, and not the object. */
public final class Numbers {
    private final Ref object;
    private List<Finding> unknown = List.of();

    public Numbers(Ref object) {
        this.object = object;
    }

    /** @param usual for one that is absent or unknown */
    public int of(Json number, int usual) {
        if (!Placeholder.isIn(number.value())) {
            return (int) number.integer(usual);
        }
        Finding finding = Finding.warning(
                        FieldRef.of(object, number),
                        Reason.UnknownValue,
                        "is a placeholder, and is taken to suit; " + Placeholder.REMEDY)
                .aboutField();
        unknown = Stream.concat(unknown.stream(), Stream.of(finding)).toList();
        return usual;
    }

    /** A finding for each placeholder so far. */
    public List<Finding> unknown() {
        return unknown;
    }
}
