package dev.serai.sandbox;

import dev.serai.manifests.Folders;
import dev.serai.resource.CannotRunException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The folder that holds etcd, kube-apiserver and kubectl. */
public record Programs(Path folder) {
    private static final String VERSION = "1.34.3";
    private static final String ASSETS = "KUBEBUILDER_ASSETS";
    private static final List<String> NEEDED = List.of("etcd", "kube-apiserver", "kubectl");

    /** From {@code KUBEBUILDER_ASSETS} or else the user's cache, into which they are installed on first use. */
    public static synchronized Programs find(Map<String, String> environment) {
        String assets = environment.getOrDefault(ASSETS, "");
        if (!assets.isEmpty()) {
            Programs given = new Programs(Path.of(assets).toAbsolutePath());
            given.missing().ifPresent(program -> {
                throw new CannotRunException(ASSETS + " is " + assets + ", which has no " + program
                        + "; point it at a folder with etcd, kube-apiserver and kubectl, or unset it.");
            });
            return given;
        }
        Path prefix = cache(environment).resolve("kubernetes-" + VERSION).toAbsolutePath();
        Programs cached = new Programs(prefix.resolve("bin"));
        if (cached.missing().isPresent()) {
            try {
                cached.install(installer(environment), prefix);
            } catch (IOException | UncheckedIOException e) {
                throw new CannotRunException(
                        "Cannot install into " + prefix + " (" + e + "); set XDG_CACHE_HOME to a writable folder.", e);
            }
        }
        return cached;
    }

    public Path kubectl() {
        return folder.resolve("kubectl");
    }

    private Optional<String> missing() {
        return NEEDED.stream()
                .filter(program -> !Files.isExecutable(folder.resolve(program)))
                .findFirst();
    }

    private static Path cache(Map<String, String> environment) {
        String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return cache.isEmpty() ? Path.of(home, ".cache", "serai") : Path.of(cache, "serai");
    }

    private static Path installer(Map<String, String> environment) {
        String[] path = environment.getOrDefault("PATH", "").split(File.pathSeparator, -1);
        return Stream.of("micromamba", "mamba", "conda")
                .flatMap(program -> Arrays.stream(path).map(folder -> Path.of(folder, program)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new CannotRunException("There is no etcd and kube-apiserver to run; install"
                        + " micromamba, mamba or conda so that Serai can fetch them, or set " + ASSETS
                        + " to a folder with etcd, kube-apiserver and kubectl."));
    }

    // Installed aside and then renamed, so that an interrupted download is never taken for a finished one.
    private void install(Path installer, Path prefix) throws IOException {
        Path partial = Path.of(prefix + ".partial");
        Path log = Path.of(prefix + ".log");
        Files.createDirectories(prefix.getParent());
        try (FileChannel lock =
                FileChannel.open(Path.of(prefix + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (missing().isEmpty()) {
                return;
            }
            LoggerFactory.getLogger(Programs.class)
                    .info("Installing Kubernetes {} from conda-forge into {}; this happens once", VERSION, prefix);
            Folders.delete(partial);
            List<String> arguments = List.of(
                    "create",
                    "--yes",
                    "--prefix=" + partial,
                    "--override-channels",
                    "--channel=conda-forge",
                    "kubernetes-server=" + VERSION,
                    "kubernetes-client=" + VERSION,
                    "etcd");
            if (ChildProcess.start(installer, arguments, log).awaitExit() != 0) {
                throw new CannotRunException(
                        installer.getFileName() + " could not install Kubernetes " + VERSION + "; see " + log
                                + ", or set " + ASSETS + " to a folder with etcd, kube-apiserver and kubectl.");
            }
            Folders.delete(prefix);
            Files.move(partial, prefix);
        }
    }
}
