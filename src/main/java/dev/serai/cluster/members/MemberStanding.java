package dev.serai.cluster.members;

import dev.serai.resource.Redaction;
import dev.serai.resource.Text;

/** Whether a member gets passes, and if not, why. */
record MemberStanding(State state, String message) {
    static final MemberStanding READY = new MemberStanding(State.Ready, "");
    static final MemberStanding CONNECTING = new MemberStanding(State.Connecting, "");

    private static final int LONGEST_MESSAGE = 512;

    /** As they stand in a Member's status. */
    enum State {
        Ready,
        Connecting,
        Paused,
        Terminating,
        OpaIntegrationDisabled,
        NamespaceScoped,
        NoCredentials,
        CredentialsRefused,
        Unauthorized,
        Unreachable,
        Duplicate,
        ListingFailed
    }

    MemberStanding {
        message = Text.cut(Text.line(Redaction.text(message)), LONGEST_MESSAGE);
    }

    /** Ends the reading of an entry that gives no connection. */
    static final class Held extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final State state;

        Held(State state, String message) {
            super(message);
            this.state = state;
        }

        MemberStanding standing() {
            return new MemberStanding(state, String.valueOf(getMessage()));
        }
    }
}
