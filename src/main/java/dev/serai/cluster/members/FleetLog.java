package dev.serai.cluster.members;

import dev.serai.resource.Text;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lines about members. Only so many a minute are logged, however many members there are. */
public final class FleetLog {
    private static final Logger LOG = LoggerFactory.getLogger("fleet");
    private static final int LINES = 20;
    private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

    private long minuteBegan = System.nanoTime();
    private int lines;

    FleetLog() {}

    public void warn(String line) {
        if (hasRoom()) {
            LOG.warn("{}", Text.line(line));
        }
    }

    void info(String line) {
        if (hasRoom()) {
            LOG.info("{}", Text.line(line));
        }
    }

    private synchronized boolean hasRoom() {
        if (System.nanoTime() - minuteBegan > MINUTE) {
            minuteBegan = System.nanoTime();
            lines = 0;
        }
        if (++lines == LINES + 1) {
            LOG.warn("Further lines about members are left out for up to a minute; see each ConstraintSet's status");
        }
        return lines <= LINES;
    }
}
