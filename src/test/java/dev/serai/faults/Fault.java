package dev.serai.faults;

import java.util.function.Predicate;

/** What the proxy does to the calls that it picks, until it is healed. */
record Fault(Effect effect, int code, String answer, Predicate<Call> picks) {
    enum Effect {
        /** Answers with the code, and ends the open watches so that they are refused too. */
        REFUSE,
        /** Gives an answer of its own. */
        ANSWER,
        /** Closes the connection without passing the call on. */
        DISCONNECT,
        /** Passes the call on, and closes the connection in place of the reply. */
        LOSE_REPLY,
        /** Passes the call on after as many seconds as the code says. */
        SLOW,
        /** Holds back the events of a watch. */
        DELAY,
        /** Nothing ever comes on the connection again, healed or not, and it is not closed. */
        SWALLOW
    }

    /** How an API group that is installed can seem not to be. */
    enum Gap {
        /** Discovery answers 404. */
        UNDISCOVERED,
        /** Discovery lists nothing. */
        UNLISTED,
        /** Discovery and the objects answer 404, as on a server that is starting. */
        UNSERVED
    }

    Fault(Effect effect, int code, Predicate<Call> picks) {
        this(effect, code, "", picks);
    }

    static Fault answer(String text, Predicate<Call> picks) {
        return new Fault(Effect.ANSWER, 200, text, picks);
    }

    /** A 404 is the server's for a path, and a 429 asks for a wait of {@link FaultProxy#RETRY_AFTER}. */
    static Fault refuse(int code, Predicate<Call> picks) {
        return new Fault(Effect.REFUSE, code, picks);
    }

    static Fault refuseAll(int code, String plural) {
        return refuse(code, call -> call.isAbout(plural));
    }

    static Fault gap(Gap gap, String group) {
        Predicate<Call> discovery = call -> call.isDiscovery() && call.isIn(group);
        return switch (gap) {
            case UNDISCOVERED -> refuse(404, discovery);
            case UNLISTED -> answer("{\"versions\": [], \"resources\": []}", discovery);
            case UNSERVED -> refuse(404, call -> call.isIn(group));
        };
    }

    static Fault disconnect(Predicate<Call> picks) {
        return new Fault(Effect.DISCONNECT, 0, picks);
    }

    static Fault slow(int seconds, Predicate<Call> picks) {
        return new Fault(Effect.SLOW, seconds, picks);
    }

    static Fault outage() {
        return disconnect(call -> true);
    }

    static Fault loseReplies(Predicate<Call> picks) {
        return new Fault(Effect.LOSE_REPLY, 0, call -> call.isWrite() && picks.test(call));
    }

    static Fault delayWatches(Predicate<Call> picks) {
        return new Fault(Effect.DELAY, 0, call -> call.isWatch() && picks.test(call));
    }

    static Fault swallow() {
        return new Fault(Effect.SWALLOW, 0, call -> true);
    }
}
