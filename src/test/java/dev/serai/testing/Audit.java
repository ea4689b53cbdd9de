package dev.serai.testing;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.ControlPlane;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What an API server has been asked since this was made, by anyone but the test itself. */
public final class Audit {
    private final Path log;
    private final List<Request> requests = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();
    private long position;

    Audit(Path log) {
        this.log = log;
        this.position = log.toFile().length();
    }

    /** In the order answered. A watch counts once, when it opens. */
    public synchronized List<Request> requests() {
        try (InputStream in = new FileInputStream(log.toFile())) {
            in.skipNBytes(position);
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            String whole = text.substring(0, text.lastIndexOf('\n') + 1);
            position += whole.getBytes(StandardCharsets.UTF_8).length;
            // The first line is a fragment if this was made while the server wrote it.
            whole.lines().filter(line -> line.startsWith("{\"kind\":\"Event\"")).forEach(this::add);
            return List.copyOf(requests);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Refused ones too. */
    public List<Request> writes() {
        return requests().stream().filter(Request::isWrite).toList();
    }

    /** @param resource such as {@code configmaps} or {@code gatewayclasses/status} */
    public List<Request> writes(String resource) {
        return writes().stream()
                .filter(write -> write.resource().equals(resource))
                .toList();
    }

    private void add(String line) {
        Json event = JsonText.parse(line);
        Request request = Request.of(event);
        boolean watchEnds = request.verb().equals("watch")
                && request.code() == 200
                && event.get("stage").text().equals("ResponseComplete");
        if (!watchEnds
                && !request.user().equals(ControlPlane.User.ADMIN.login())
                && seen.add(event.get("auditID").text())) {
            requests.add(request);
        }
    }
}
