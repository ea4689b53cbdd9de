package dev.serai.policy;

import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;

/**
 * A program that stands as a route's backend, and asks for a login before it passes a request on. A setting is a list of
 * names, of which the first that a container has counts: flags such as {@code --upstream}, or environment variables.
 *
 * @param images the endings of the names of its images, without tag or digest
 * @param services the starts of the names of Services that surely lead to it, and that its own controller makes
 * @param hints what the name of a Service may hold that leads to it, where its pods are not seen
 * @param port the one that it listens on without an {@code address}
 * @param openRoutes lists what needs no login, each as {@code REGEX}, {@code METHOD=REGEX} or {@code METHOD!=REGEX}
 * @param openPaths lists expressions for the paths that need none
 * @param weakens for each name, what it lets through
 * @param unread the names that point to settings which Serai does not read
 * @param caveat what always goes with it; may be empty
 */
public record ProxyEntry(
        String name,
        List<String> images,
        List<String> services,
        List<String> hints,
        int port,
        List<String> address,
        List<String> upstreams,
        List<String> openRoutes,
        List<String> openPaths,
        List<String> openPreflight,
        Map<String, String> weakens,
        List<String> unread,
        String caveat) {

    static ProxyEntry read(Form form) {
        ProxyEntry entry = new ProxyEntry(
                form.get("proxy").text(),
                form.list("images", Json::text),
                form.list("services", Json::text),
                form.list("hints", Json::text),
                (int) form.get("port").integer(0),
                form.list("address", Json::text),
                form.list("upstreams", Json::text),
                form.list("openRoutes", Json::text),
                form.list("openPaths", Json::text),
                form.list("openPreflight", Json::text),
                form.get("weakens").textFields(),
                form.list("unread", Json::text),
                form.get("caveat").text());
        form.refuseOtherKeys();
        if (entry.services.isEmpty()) {
            form.required("images", "[oauth2-proxy]");
        }
        return entry;
    }

    public boolean runsIn(String image) {
        String repository = "/" + image.replaceFirst("@.*", "").replaceFirst(":[^/]*$", "");
        return images.stream().anyMatch(ending -> repository.endsWith("/" + ending));
    }

    public boolean makes(Ref service) {
        return services.stream().anyMatch(service.name()::startsWith);
    }
}
