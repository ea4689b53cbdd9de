package dev.serai.faults;

import dev.serai.resource.Json;
import java.util.List;

/** One request of Serai's, as the proxy sees it. */
record Call(String method, String uri, String token, Json body) {
    static final String CRDS = "customresourcedefinitions";

    boolean isWatch() {
        return uri.contains("watch=true");
    }

    /** Events are left out: they change nothing that a promise is about. */
    boolean isWrite() {
        return !method.equals("GET") && !isAbout("events");
    }

    boolean isDiscovery() {
        return below().isEmpty();
    }

    boolean isIn(String group) {
        return (path() + "/").startsWith("/apis/" + group + "/");
    }

    boolean isAbout(String plural) {
        return plural().equals(plural);
    }

    /** Empty for discovery. */
    String plural() {
        return isDiscovery() ? "" : below().get(0);
    }

    /** Empty for a collection. */
    String name() {
        return below().size() < 2 ? "" : below().get(1);
    }

    private String path() {
        return uri.replaceFirst("\\?.*", "");
    }

    /** The segments after the version and the namespace. */
    private List<String> below() {
        String rest = path().replaceFirst("^/(api|apis/[^/]+)(/[^/]+)?(/namespaces/[^/]+(?=/))?(/|$)", "");
        return rest.isEmpty() ? List.of() : List.of(rest.split("/"));
    }

    @Override
    public String toString() {
        return method + " " + path();
    }
}
