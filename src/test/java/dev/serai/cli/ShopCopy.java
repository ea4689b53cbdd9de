package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A copy of the example that a test may edit. */
record ShopCopy(Path folder) {
    static final Path SHOP = Path.of("examples/shop");

    static ShopCopy in(Path folder) {
        try (Stream<Path> files = Files.list(SHOP)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
            return new ShopCopy(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ShopCopy edit(String file, String old, String replacement) {
        assertThat(read(file)).contains(old);
        return write(file, read(file).replace(old, replacement));
    }

    ShopCopy write(String file, String text) {
        try {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.writeString(folder.resolve(file), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code file:line} of the first line that holds the text. */
    String find(String file, String text) {
        assertThat(read(file)).contains(text);
        return folder.resolve(file) + ":"
                + (read(file).lines().takeWhile(line -> !line.contains(text)).count() + 1);
    }

    private String read(String file) {
        try {
            return Files.readString(folder.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
