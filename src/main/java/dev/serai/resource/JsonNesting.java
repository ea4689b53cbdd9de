package dev.serai.resource;

/** Follows a JSON object or list to its end, through text that may come in chunks. It reads only quotes and brackets. */
public final class JsonNesting {
    /** As Jackson's. */
    private static final int DEEPEST = 1000;

    private int depth;
    private boolean inString;
    private boolean escaped;

    /** How many objects and lists are open; -1 inside a string. */
    public int depth() {
        return inString ? -1 : depth;
    }

    /** The index after the bracket that closes the value, or -1 if that is not in this range. */
    public int advance(byte[] text, int from, int to) {
        int at = inString ? afterString(text, escaped ? from + 1 : from, to) : from;
        while (at < to) {
            byte next = text[at++];
            if (next == '"') {
                at = afterString(text, at, to);
            } else if (next == '{' || next == '[') {
                if (++depth > DEEPEST) {
                    throw new MalformedException("", "nested over " + DEEPEST + " levels deep");
                }
            } else if ((next == '}' || next == ']') && --depth == 0) {
                return at;
            }
        }
        return -1;
    }

    private int afterString(byte[] text, int from, int to) {
        int end = closingQuote(text, from, to);
        inString = end >= to;
        escaped = end > to;
        return inString ? to : end + 1;
    }

    /** If there is none: {@code to}, or one more if the range ends in the middle of an escape. */
    static int closingQuote(byte[] text, int from, int to) {
        int at = from;
        for (; at < to && text[at] != '"'; at++) {
            if (text[at] == '\\') {
                at++;
            }
        }
        return at;
    }
}
