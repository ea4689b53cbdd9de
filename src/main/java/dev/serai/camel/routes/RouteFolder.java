package dev.serai.camel.routes;

import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The route files to run: the packed ones, with a user's laid over them by base name.
 *
 * @param paths folders, or single files
 * @param jobs base names; empty for all
 * @param fleet whether there are members
 */
public record RouteFolder(List<Path> paths, List<String> jobs, boolean fleet) {
    /** Packed too, but it runs only with a fleet. */
    public static final String FLEET_JOB = "fleet-sync";

    public static final List<String> PACKED_JOBS =
            List.of("topology", "gateway-class", "tls-policy", "constraint-sync", "mesh-webhook");

    /** The packed jobs as they are listed here, and then the others by name. No edit changes it. */
    static final Comparator<RouteFile> ORDER = Comparator.comparing((RouteFile file) ->
                    PACKED_JOBS.contains(file.job()) ? PACKED_JOBS.indexOf(file.job()) : PACKED_JOBS.size())
            .thenComparing(RouteFile::job);

    private static final Pattern EXTENSION = Pattern.compile("(\\.camel)?\\.ya?ml$");

    /** A file for {@code serai test} may stand beside the routes. It is a mapping, and a route file is a list. */
    private static final Pattern LIST = Pattern.compile("(?:\\uFEFF|\\s|#.*|---)*+[-\\[]");

    private static final int LARGEST = 1024 * 1024;

    /** @param unreadable files that are there but have no text to give; their jobs are not among {@code files} */
    public record Contents(List<RouteFile> files, List<RouteError> unreadable) {
        /** Without the catalogue files. */
        public Contents routes() {
            return only(job -> !isCatalogue(job));
        }

        Contents catalogues() {
            return only(RouteFolder::isCatalogue);
        }

        private Contents only(Predicate<String> jobs) {
            return new Contents(
                    files.stream().filter(file -> jobs.test(file.job())).toList(),
                    unreadable.stream().filter(error -> jobs.test(error.job())).toList());
        }
    }

    public static List<RouteFile> packed() {
        return Stream.concat(PACKED_JOBS.stream(), Stream.of(FLEET_JOB))
                .map(RouteFolder::packed)
                .toList();
    }

    /** @throws CannotRunException if a folder cannot be listed */
    public Contents read() {
        Map<String, RouteFile> files = new LinkedHashMap<>();
        packed().forEach(file -> files.put(file.job(), file));
        List<RouteError> unreadable = new ArrayList<>();
        for (Path path : paths.stream().flatMap(RouteFolder::list).toList()) {
            String job = EXTENSION.matcher(path.getFileName().toString()).replaceFirst("");
            RouteFile earlier = files.get(job);
            try {
                if (earlier != null && !earlier.packed()) {
                    throw new IOException(
                            "it has the same base name as " + earlier.source() + "; rename or remove one");
                }
                // Reading a FIFO or a device might never end.
                BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
                if (!file.isRegularFile()) {
                    throw new IOException("it is not a regular file; remove it");
                }
                if (file.size() > LARGEST) {
                    throw new IOException("it is larger than 1 MiB; split it");
                }
                String text = Files.readString(path);
                if (!job.endsWith(".test") || LIST.matcher(text).lookingAt()) {
                    files.put(job, new RouteFile(job, path.toString(), text, false));
                }
            } catch (IOException e) {
                unreadable.add(new RouteError(job, path.toString(), 0, cause(e)));
            }
        }
        unreadable.forEach(error -> files.remove(error.job()));
        return new Contents(
                files.values().stream().filter(file -> isWanted(file.job())).toList(),
                unreadable.stream().filter(error -> isWanted(error.job())).toList());
    }

    /** A fault for each of the paths that cannot be listed. */
    List<RouteError> unlisted() {
        List<RouteError> faults = new ArrayList<>();
        for (Path path : paths) {
            try {
                list(path).close();
            } catch (CannotRunException e) {
                String cause = Files.exists(path) ? "it cannot be listed; make it readable" : "it is gone; put it back";
                faults.add(new RouteError(path.toString(), path.toString(), 0, cause));
            }
        }
        return faults;
    }

    /** One that is no single file's. */
    RouteError fault(String cause) {
        String source = paths.get(0).toString();
        return new RouteError(source, source, 0, cause);
    }

    private boolean isWanted(String job) {
        if (job.equals(FLEET_JOB) && !fleet) {
            return false;
        }
        return jobs.isEmpty() || jobs.contains(job) || isCatalogue(job) || job.endsWith(".kamelet");
    }

    private static boolean isCatalogue(String baseName) {
        return baseName.endsWith(".catalogue") || baseName.endsWith(".catalog");
    }

    private static String cause(IOException failure) {
        if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it as UTF-8";
        }
        return failure.getClass() == IOException.class
                ? String.valueOf(failure.getMessage())
                : "cannot read it: " + failure;
    }

    // Hidden names are editors' lock files and a ConfigMap's ..data.
    private static Stream<Path> list(Path path) {
        if (Files.isRegularFile(path)) {
            return Stream.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries
                    .filter(entry -> entry.getFileName().toString().matches("(?!\\.|kustomization\\.).*\\.ya?ml"))
                    .filter(entry -> !Files.isDirectory(entry))
                    .sorted()
                    .toList()
                    .stream();
        } catch (IOException | UncheckedIOException e) {
            throw new CannotRunException(
                    "Cannot list the route folder " + path + " (" + e.getClass().getSimpleName()
                            + "); make one with `serai routes export " + path + "`.",
                    e);
        }
    }

    private static RouteFile packed(String job) {
        String name = job + ".camel.yaml";
        try (InputStream in = Objects.requireNonNull(RouteFolder.class.getResourceAsStream("/routes/" + name), name)) {
            return new RouteFile(job, name, new String(in.readAllBytes(), StandardCharsets.UTF_8), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
