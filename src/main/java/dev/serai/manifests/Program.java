package dev.serai.manifests;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A program on the user's PATH: git, kustomize, kubectl or helm. It is never run through a shell. */
record Program(Path file, Map<String, String> environment) {
    private static final int COMPLAINT = 1500;

    /** @param complaint its standard error, on one line */
    record Run(boolean succeeded, Input output, String complaint) {
        String text() throws IOException {
            try (InputStream in = output.opener().open()) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8).stripTrailing();
            }
        }
    }

    static Optional<Program> find(String name) {
        // An empty entry would run whatever the checked folder holds under that name.
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> Stream.of(Path.of(folder, name), Path.of(folder, name + ".exe")))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(file -> new Program(file.toAbsolutePath(), Map.of()));
    }

    /** @param name what messages call the output */
    Run run(String name, Path folder, List<String> arguments) throws IOException {
        Path errors = Files.createTempFile("serai-", ".log");
        Process process = null;
        try {
            ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(file.toString()), arguments.stream())
                    .toList());
            builder.environment().putAll(environment);
            process = builder.directory(folder.toAbsolutePath().toFile())
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            Input output = Input.pipe(name, process.getInputStream());
            boolean succeeded = process.waitFor() == 0;
            return new Run(succeeded, output, complaint(errors));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(file + " was interrupted", e);
        } finally {
            if (process != null) {
                process.destroy();
            }
            Files.delete(errors);
        }
    }

    // These programs warn first and name the cause last.
    private static String complaint(Path errors) throws IOException {
        try (InputStream in = Files.newInputStream(errors)) {
            in.skipNBytes(Math.max(0, Files.size(errors) - COMPLAINT));
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return text.replaceAll("(?m)^# Warning.*", "").strip().replaceAll("\\s+", " ");
        }
    }
}
