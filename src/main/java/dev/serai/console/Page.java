package dev.serai.console;

import java.util.List;

/** A part of a long list: the items from {@code from} to just before {@code to}, and how many a full page has. */
record Page(int from, int to, int total, int size) {
    /** Past the end, as when the list has shrunk, it is the last page. */
    static Page of(int from, int size, int total) {
        int start = from < total ? from : Math.max(0, total - 1) / size * size;
        return new Page(start, Math.min(total, start + size), total, size);
    }

    <T> List<T> cut(List<T> all) {
        return all.subList(from, to);
    }
}
