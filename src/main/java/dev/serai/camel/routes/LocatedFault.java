package dev.serai.camel.routes;

/** A fault of the route file that is being read, at a known line. */
final class LocatedFault extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final int line;

    LocatedFault(int line, String cause) {
        super(cause);
        this.line = line;
    }

    int line() {
        return line;
    }
}
