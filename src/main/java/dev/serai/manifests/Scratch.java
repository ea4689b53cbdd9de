package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A temporary folder that only its owner can read. It goes when it is closed, or when a signal ends the process. */
public final class Scratch implements AutoCloseable {
    private static final long NEARLY_NOTHING = 1 << 20;
    private static final Set<Path> OPEN = new HashSet<>();
    private static boolean ending;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Scratch::end, "scratch"));
    }

    private final Path path;

    private Scratch(Path path) {
        this.path = path;
    }

    public static synchronized Scratch create(String purpose) {
        try {
            if (ending) {
                throw new IOException("Serai is stopping");
            }
            Path path = Files.createTempDirectory(parent(), "serai-" + purpose + "-")
                    .toRealPath();
            OPEN.add(path);
            return new Scratch(path);
        } catch (IOException e) {
            throw unusable(e.toString().replaceFirst("^[\\w.]*\\.", ""));
        }
    }

    public Path path() {
        return path;
    }

    /** A new folder in this one, with those files. */
    public Path write(String name, Bundle bundle) {
        try {
            return bundle.writeTo(Files.createDirectories(path.resolve(name)));
        } catch (IOException e) {
            requireRoom();
            throw new RenderException("its files cannot be copied (" + e.getMessage() + ")");
        }
    }

    /** To be called when a program fails, since not all of them say that they ran out of room. */
    public void requireRoom() {
        if (path.toFile().getUsableSpace() < NEARLY_NOTHING) {
            throw unusable("it is full");
        }
    }

    private static CannotRunException unusable(String cause) {
        return new CannotRunException(Text.line("Cannot write to the temporary folder " + parent() + " (" + cause
                + "); make room there, or name another in TMPDIR."));
    }

    private static Path parent() {
        return Path.of(Optional.ofNullable(System.getenv("TMPDIR"))
                .filter(folder -> !folder.isEmpty())
                .orElse(System.getProperty("java.io.tmpdir")));
    }

    @Override
    public void close() {
        synchronized (Scratch.class) {
            OPEN.remove(path);
            Folders.delete(path);
        }
    }

    private static synchronized void end() {
        ending = true;
        Program.stopAll();
        // Other threads run on, and may add a file while the folder is emptied.
        for (int attempt = 0; attempt < 20 && OPEN.stream().anyMatch(Files::exists); attempt++) {
            try {
                OPEN.forEach(Folders::delete);
            } catch (UncheckedIOException again) {
                Thread.onSpinWait();
            }
        }
    }
}
