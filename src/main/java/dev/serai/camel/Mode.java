package dev.serai.camel;

/** Where the routes' writes end up. */
public enum Mode {
    /** On an API server. */
    LIVE,
    /** Nowhere: they are logged. */
    DRY_RUN,
    /** In a set of manifests held in memory. */
    MANIFESTS
}
