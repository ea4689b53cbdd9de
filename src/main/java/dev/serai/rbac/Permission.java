package dev.serai.rbac;

/** One verb on one resource. An empty namespace or name stands for all. */
record Permission(String cluster, String namespace, String group, String resource, String name, Verb verb) {
    static final String EVERY_RESOURCE = "*";

    boolean covers(Permission other) {
        return cluster.equals(other.cluster)
                && group.equals(other.group)
                && verb == other.verb
                && (namespace.isEmpty() || namespace.equals(other.namespace))
                && (resource.equals(EVERY_RESOURCE) || resource.equals(other.resource))
                && (name.isEmpty() || name.equals(other.name));
    }
}
