package dev.serai.fleet;

import dev.serai.resource.Ref;
import dev.serai.resource.Text;

/** Why a member does not hold, or does not enforce, a set. */
record Trouble(String reason, String message) {
    static final String CONFLICTED = "Conflicted";
    static final String NOT_SERVED = "KindNotServed";
    static final String NOT_SYNCED = "DataNotSynced";
    static final String NO_REVISION = "NoEarlierRevision";

    private static final int LONGEST_MESSAGE = 512;

    Trouble {
        message = Text.cut(Text.line(message), LONGEST_MESSAGE);
    }

    /** Of a write that failed, by the status of the answer. */
    static Trouble ofWrite(Ref object, int code, String words) {
        if (code == 404) {
            return new Trouble(
                    NOT_SERVED,
                    object + " waits for "
                            + (object.kind().equals(Gatekeeper.TEMPLATE)
                                    ? "Gatekeeper to be installed"
                                    : "Gatekeeper to serve its kind"));
        }
        return code == 0 ? new Trouble("Unreachable", words) : new Trouble("Refused", object + ": " + words);
    }
}
