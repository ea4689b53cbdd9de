package dev.serai.console;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file of the page, in the jar. */
record Asset(String resource, String type) {
    private static final String CYTOSCAPE = "/META-INF/resources/webjars/cytoscape/3.33.1/dist/cytoscape.esm.min.mjs";
    private static final Pattern NAME = Pattern.compile("/[a-z-]+\\.(html|js|css|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    static Asset at(String path) {
        String file = path.equals("/") ? "/index.html" : path;
        Matcher name = NAME.matcher(file);
        if (!name.matches()) {
            throw missing();
        }
        return new Asset(
                file.equals("/cytoscape.js") ? CYTOSCAPE : "page" + file,
                Objects.requireNonNull(TYPES.get(name.group(1))));
    }

    byte[] read() throws IOException {
        try (InputStream in = Asset.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw missing();
            }
            return in.readAllBytes();
        }
    }

    private static Refusal missing() {
        return new Refusal(404, "There is no such page; the console is at /.");
    }
}
