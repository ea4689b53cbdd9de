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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The route files to run: the packed ones, with a user's laid over them by base name.
 *
 * @param paths folders, single files, or the file of an Integration
 * @param sources those of the paths that hold an Integration's own routes, which run whatever the jobs
 * @param jobs base names; empty for all
 * @param fleet whether there are members
 */
public record RouteFolder(List<Path> paths, List<Path> sources, List<String> jobs, boolean fleet) {
    /** In place of the jobs, for an Integration that runs only its own routes. */
    public static final String NO_JOB = "none";

    /** Packed too, but it runs only with a fleet. */
    public static final String FLEET_JOB = "fleet-sync";

    /** Packed too, but as it is shipped it runs only if the jobs name it. */
    public static final String GUARD_JOB = "guard";

    /** Among the jobs, stands for those that run when none is named. */
    public static final String USUAL_JOBS = "default";

    public static final List<String> EVERY_JOB = List.of(USUAL_JOBS, GUARD_JOB);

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

        public Contents catalogues() {
            return only(RouteFolder::isCatalogue);
        }

        private Contents only(Predicate<String> jobs) {
            return new Contents(
                    files.stream().filter(file -> jobs.test(file.job())).toList(),
                    unreadable.stream().filter(error -> jobs.test(error.job())).toList());
        }
    }

    public static List<RouteFile> packed() {
        return Stream.concat(PACKED_JOBS.stream(), Stream.of(FLEET_JOB, GUARD_JOB))
                .map(RouteFolder::packed)
                .toList();
    }

    /** @throws CannotRunException if a folder cannot be listed */
    public Contents read() {
        Map<String, RouteFile> files = new LinkedHashMap<>();
        packed().forEach(file -> files.put(file.job(), file));
        List<RouteError> unreadable = new ArrayList<>();
        Set<String> inline = new HashSet<>();
        for (Path folder : paths) {
            Optional<IntegrationFile> integration = IntegrationFile.of(folder);
            Contents found = integration.map(RouteFolder::contents).orElseGet(() -> contents(folder));
            unreadable.addAll(found.unreadable);
            for (RouteFile file : found.files) {
                RouteFile earlier = files.put(file.job(), file);
                if (earlier != null && !earlier.packed()) {
                    unreadable.add(new RouteError(
                            file.job(),
                            file.source(),
                            0,
                            "it has the same base name as " + earlier.source() + "; rename or remove one"));
                }
            }
            if (sources.contains(folder) || integration.isPresent()) {
                integration.map(IntegrationFile::inline).orElse(found.files).forEach(file -> inline.add(file.job()));
                found.unreadable.forEach(error -> inline.add(error.job()));
            }
        }
        unreadable.forEach(error -> files.remove(error.job()));
        if (!jobs.contains(GUARD_JOB) && !inline.contains(GUARD_JOB)) {
            files.computeIfPresent(
                    GUARD_JOB, (job, file) -> file.text().equals(packed(job).text()) ? null : file);
        }
        return new Contents(List.copyOf(files.values()), unreadable).only(job -> isWanted(job, inline));
    }

    private static Contents contents(IntegrationFile integration) {
        return new Contents(
                Stream.concat(integration.mounted().stream(), integration.inline().stream())
                        .toList(),
                integration.unreadable());
    }

    private static Contents contents(Path folder) {
        List<RouteFile> files = new ArrayList<>();
        List<RouteError> unreadable = new ArrayList<>();
        for (Path path : list(folder).toList()) {
            String job = job(path.getFileName().toString());
            try {
                String text = text(path);
                if (!LIST.matcher(text).lookingAt() && IntegrationFile.of(path).isPresent()) {
                    throw new IOException("it is an Integration; name the file itself in place of its folder");
                }
                if (!job.endsWith(".test") || LIST.matcher(text).lookingAt()) {
                    files.add(new RouteFile(job, path.toString(), text, false));
                }
            } catch (IOException e) {
                unreadable.add(new RouteError(job, path.toString(), 0, cause(e)));
            }
        }
        return new Contents(files, unreadable);
    }

    static String job(String fileName) {
        return EXTENSION.matcher(fileName).replaceFirst("");
    }

    static String text(Path path) throws IOException {
        // Reading a FIFO or a device might never end.
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        if (!file.isRegularFile()) {
            throw new IOException("it is not a regular file; remove it");
        }
        if (file.size() > LARGEST) {
            throw new IOException("it is larger than 1 MiB; split it");
        }
        return Files.readString(path);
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

    private boolean isWanted(String job, Set<String> inline) {
        if (job.equals(FLEET_JOB) && !fleet) {
            return false;
        }
        return jobs.isEmpty()
                || jobs.contains(USUAL_JOBS)
                || jobs.contains(job)
                || inline.contains(job)
                || isCatalogue(job)
                || job.endsWith(".kamelet");
    }

    static boolean isCatalogue(String baseName) {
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
