package dev.serai.cluster;

import java.time.Duration;

/** A request that the cluster refused or never answered. */
public class ClusterException extends RuntimeException {
    public static final int NO_ANSWER = 0;
    public static final int FORBIDDEN = 403;
    public static final int NOT_FOUND = 404;
    public static final int CONFLICT = 409;
    public static final int GONE = 410;
    public static final int TOO_MANY_REQUESTS = 429;

    private static final long serialVersionUID = 1L;

    private final int code;
    private final Duration retryAfter;

    public ClusterException(int code, String message) {
        this(code, message, Duration.ZERO);
    }

    public ClusterException(int code, String message, Duration retryAfter) {
        super(message);
        this.code = code;
        this.retryAfter = retryAfter;
    }

    /** The HTTP status, or {@link #NO_ANSWER}. */
    public int code() {
        return code;
    }

    /** How long the server asked us to stay away. */
    public Duration retryAfter() {
        return retryAfter;
    }

    /** Whether the server has only asked for the same request a few seconds later. */
    public boolean putOff() {
        return (code == TOO_MANY_REQUESTS || code >= 500 && !retryAfter.isZero()) && retryAfter.toSeconds() <= 10;
    }

    /** Whether the same request may succeed soon with nobody changing anything. */
    public boolean passing() {
        return code == NO_ANSWER || code == 401 || code == CONFLICT || code == TOO_MANY_REQUESTS || code >= 500;
    }
}
