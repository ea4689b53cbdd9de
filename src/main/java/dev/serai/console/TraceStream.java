package dev.serai.console;

import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.Traces;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Optional;

/**
 * Sends one reader its passes as JSON lines. A pass only adds to the {@link Backlog}; lines are made on a worker, and
 * the next are not made until the socket has taken the last. All fields belong to the connection's event loop.
 */
final class TraceStream {
    private static final int TICK_MILLIS = 50;

    /** An empty line this often shows the reader that Serai is there, and Serai that the reader is. */
    private static final int QUIET_TICKS = 100;

    private static final int CHUNK_CHARS = 64 * 1024;

    private final Backlog backlog = new Backlog();
    private final Context context;
    private final HttpServerResponse response;
    private final StreamNotices notices;
    private final boolean follow;
    private int quiet;

    TraceStream(Context context, HttpServerResponse response, StreamNotices notices, boolean follow) {
        this.context = context;
        this.response = response;
        this.notices = notices;
        this.follow = follow;
    }

    /**
     * @param tail how many of the recent passes
     * @param ended runs once, when all is sent or the reader has gone
     */
    void start(Traces traces, PassFilter filter, int tail, Runnable ended) {
        Runnable unwatch = !follow
                ? () -> {}
                : traces.watch(pass -> {
                    if (filter.matches(pass)) {
                        backlog.add(pass);
                    } else {
                        notices.countIfUnsure(pass);
                    }
                });
        response.setChunked(true).putHeader("Content-Type", "application/x-ndjson");
        context.executeBlocking(() -> recall(traces.recent(), filter, tail), false)
                .onComplete(recalled -> send(() -> {
                    unwatch.run();
                    ended.run();
                }));
    }

    private Backlog recall(List<PassRecord> recent, PassFilter filter, int tail) {
        List<PassRecord> wanted = recent.stream().filter(filter::matches).toList();
        recent.forEach(notices::countIfUnsure);
        backlog.begin(
                wanted.subList(Math.max(0, wanted.size() - tail), wanted.size()),
                notices.news(),
                recent.isEmpty() ? 0 : recent.get(recent.size() - 1).id());
        return backlog;
    }

    private void send(Runnable ended) {
        context.executeBlocking(this::chunk, false).compose(this::write).onComplete(written -> {
            if (written.failed() || response.ended() || response.closed()) {
                ended.run();
            } else if (quiet == 0) {
                send(ended);
            } else {
                context.owner().setTimer(TICK_MILLIS, timer -> send(ended));
            }
        });
    }

    private String chunk() {
        StringBuilder lines = new StringBuilder();
        Optional<String> line;
        while (lines.length() < CHUNK_CHARS && (line = backlog.nextLine()).isPresent()) {
            lines.append(line.get());
        }
        if (follow && lines.length() < CHUNK_CHARS) {
            notices.news().forEach(news -> lines.append(Backlog.line(news)));
        }
        return lines.toString();
    }

    private Future<Void> write(String lines) {
        if (lines.isEmpty() && !follow) {
            return response.end();
        }
        if (lines.isEmpty() && ++quiet < QUIET_TICKS) {
            return Future.succeededFuture();
        }
        quiet = 0;
        return response.write(lines.isEmpty() ? "\n" : lines);
    }
}
