package dev.serai.camel;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.spi.UriParam;

/** Names a field of {@link ClusterConfiguration}. {@link Operation} says which endpoint takes which. */
public enum Option {
    CLUSTER,
    KIND,
    GROUP,
    NAMESPACE,
    NAME,
    SELECTOR,
    WORKERS,
    BATCH,
    KINDS,
    CRD_LABEL,
    INTERVAL,
    WRITE_RATE,
    LIVE,
    FIELD,
    VALUE,
    TYPE,
    STATUS,
    REASON,
    MESSAGE,
    ADD,
    REMOVE,
    WHOLE,
    OWNED,
    PATH,
    OPERATIONS,
    CODE,
    DELETIONS,
    IGNORE,
    POLICIES,
    VALIDATING,
    AT,
    AFTER;

    private static final Map<Option, String> FALLBACKS = new ConcurrentHashMap<>();

    /** The value when a route gives none. */
    public String fallback() {
        return FALLBACKS.computeIfAbsent(this, option -> {
            try {
                return ClusterConfiguration.class
                        .getDeclaredField(option.toString())
                        .getAnnotation(UriParam.class)
                        .defaultValue();
            } catch (NoSuchFieldException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    /** As it is written in a route, such as {@code crdLabel}. */
    @Override
    public String toString() {
        String[] words = name().split("_", -1);
        return words[0].toLowerCase(Locale.ROOT)
                + (words.length == 1
                        ? ""
                        : words[1].charAt(0) + words[1].substring(1).toLowerCase(Locale.ROOT));
    }
}
