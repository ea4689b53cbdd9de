package dev.serai.console;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.regex.Pattern;

/** The console has no login, so it keeps out the other pages that are open in its user's browser. */
final class Gate {
    /** No page can add a header to a request for another origin without a preflight, and none is granted. */
    private static final String RERUN_HEADER = "Serai-Rerun";

    // Any port, since kubectl port-forward may listen on another. A name that merely resolves here is foreign.
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

    private Gate() {}

    /** @throws Refusal unless the request is the console's own page's, or no page's */
    static void admit(HttpServerRequest request) {
        MultiMap headers = request.headers();
        List<String> hosts = headers.getAll("Host");
        if (hosts.size() != 1 || !LOOPBACK.matcher(hosts.get(0)).matches()) {
            throw new Refusal(403, "The console answers only as localhost; reach it with kubectl port-forward.");
        }
        boolean foreign = !headers.getAll("Origin").stream().allMatch(("http://" + hosts.get(0))::equalsIgnoreCase);
        // An image or a script is fetched without an Origin. A link to the page itself may be anywhere.
        boolean embedded = !"/".equals(request.path())
                && !List.of("same-origin", "none").containsAll(headers.getAll("Sec-Fetch-Site"));
        if (foreign || embedded) {
            throw new Refusal(403, "The console does not answer other pages; open it in a tab of its own.");
        }
        if (request.method().equals(HttpMethod.POST) && !headers.contains(RERUN_HEADER)) {
            throw new Refusal(403, "A POST needs the header " + RERUN_HEADER + "; use serai trace --rerun.");
        }
    }
}
