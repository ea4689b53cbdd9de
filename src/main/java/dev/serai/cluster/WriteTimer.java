package dev.serai.cluster;

import dev.serai.resource.Ref;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Says how long each write may take. The server is told too, and gives the write up then. */
public interface WriteTimer {
    /** The API server's own limit, which leaves its admission webhooks their 30 s. */
    Duration LONGEST = Duration.ofSeconds(34);

    WriteTimer UNELECTED = (object, write) -> write.apply(LONGEST);

    /** @param write sends it, and gives the server's answer */
    CompletableFuture<byte[]> send(Ref object, Function<Duration, CompletableFuture<byte[]>> write);
}
