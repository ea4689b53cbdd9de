package dev.serai.camel.trace;

import dev.serai.resource.Change;
import dev.serai.resource.Resource;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lines of a write's diff, made when someone first looks. For most writes nobody does. */
final class UnreadDiff extends AbstractList<String> {
    /** Of both versions. Those of a larger object would take the room of many passes. */
    private static final int MOST_BYTES = 4096;

    private final Change change;
    private final Function<Change, List<String>> differ;
    private volatile @Nullable List<String> lines;

    UnreadDiff(Change change, Function<Change, List<String>> differ) {
        this.change = change;
        this.differ = differ;
    }

    static boolean suits(Change change) {
        return size(change.before()) + size(change.after()) <= MOST_BYTES;
    }

    int weight() {
        return size(change.before()) + size(change.after());
    }

    private static int size(@Nullable Resource version) {
        return version == null ? 0 : version.size();
    }

    @Override
    public String get(int index) {
        return lines().get(index);
    }

    @Override
    public int size() {
        return lines().size();
    }

    private List<String> lines() {
        List<String> made = lines;
        if (made == null) {
            made = differ.apply(change);
            lines = made;
        }
        return made;
    }
}
