package dev.serai.console;

import dev.serai.resource.CannotRunException;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.CompletionException;

/** A plain HTTP port. */
final class HttpPort implements AutoCloseable {
    private static final int IDLE_SECONDS = 60;
    /** Above the longest question that the page sends. */
    private static final int LONGEST_LINE = 65_536;

    private final HttpServer server;

    /** @param flag the one that moves it to another port */
    HttpPort(Vertx vertx, String bind, int port, String flag, Handler<HttpServerRequest> handler) {
        HttpServerOptions options = new HttpServerOptions()
                .setIdleTimeout(IDLE_SECONDS)
                .setMaxInitialLineLength(LONGEST_LINE)
                .setHttp2ClearTextEnabled(false);
        try {
            this.server = vertx.createHttpServer(options)
                    .requestHandler(handler)
                    .listen(port, bind)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            String cause = e.getCause() == null ? e.getMessage() : e.getCause().getMessage();
            throw new CannotRunException(
                    "Cannot listen on " + bind + ":" + port + " (" + cause + "); choose another port with " + flag
                            + ".",
                    e);
        }
    }

    int port() {
        return server.actualPort();
    }

    @Override
    public void close() {
        server.close().toCompletionStage().toCompletableFuture().join();
    }
}
