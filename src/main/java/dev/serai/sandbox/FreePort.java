package dev.serai.sandbox;

import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Loopback ports for programs that bind them a moment later. They lie below the range that the kernel hands out, where
 * any new connection could take one meanwhile, and they come in turn, so that two callers never get the same.
 */
public final class FreePort {
    private static final int FIRST = 20_000;
    private static final int COUNT = 10_000;
    private static final AtomicInteger TURN =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

    private FreePort() {}

    public static int next() {
        return IntStream.generate(() -> FIRST + TURN.getAndIncrement() % COUNT)
                .limit(COUNT)
                .filter(FreePort::isFree)
                .findFirst()
                .orElseThrow(() -> new CannotRunException("Cannot listen on 127.0.0.1; check that loopback is up."));
    }

    /** That one, unless it is 0 or taken. */
    public static int preferring(int port) {
        return port != 0 && isFree(port) ? port : next();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName("127.0.0.1"))) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
