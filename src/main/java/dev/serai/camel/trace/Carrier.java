package dev.serai.camel.trace;

import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** What takes a trace along with a message: the message's pass. */
public abstract class Carrier {
    private static final String PROPERTY = "CamelClusterPass";
    private static final ThreadLocal<@Nullable Carrier> CURRENT = new ThreadLocal<>();

    public abstract Trace trace();

    /** The trace for a step of that route, which the message is about to enter. */
    public abstract Trace arrive(Exchange exchange, String route);

    /** A message that a step makes afresh lacks the property, but is still on that step's thread. */
    public static @Nullable Carrier of(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Carrier carrier ? carrier : current();
    }

    public static @Nullable Carrier current() {
        return CURRENT.get();
    }

    /** Returns the thread's former one, which the caller must put back. */
    public static @Nullable Carrier makeCurrent(@Nullable Carrier carrier) {
        Carrier former = CURRENT.get();
        CURRENT.set(carrier);
        return former;
    }

    /** Copies of the message inherit it. */
    public final void putOn(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }
}
