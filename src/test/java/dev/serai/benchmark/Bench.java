package dev.serai.benchmark;

import dev.serai.sandbox.FreePort;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** What the parts share: the figures, the cluster, and the ways to start each program. Logs stay in target/benchmark. */
final class Bench implements AutoCloseable {
    private static final Path FOLDER = Path.of("target", "benchmark");
    private static final String ARCHIVE = "-XX:SharedArchiveFile=";

    private final Figures figures = new Figures();
    private final int webhookPort = FreePort.next();
    private final List<String> java;
    private Site site;
    private boolean sdkTrained;

    /** Lets the launcher make its archive, and learns its JVM flags, which the other programs get too. */
    Bench() throws IOException {
        Files.createDirectories(FOLDER);
        List<String> launched;
        try (Program serai = run("-f", "examples/shop")) {
            serai.awaitReady();
            launched = serai.commandLine();
        }
        java = new ArrayList<>(launched.subList(0, launched.indexOf("-cp")));
        java.removeIf(flag -> flag.startsWith(ARCHIVE));
        System.err.println("Every program runs as " + String.join(" ", java));
        java.addAll(List.of("-classpath", jars()));
    }

    // A class-data archive can be made from jars only.
    private static String jars() {
        String own = FOLDER.resolve("benchmark.jar").toString();
        String[] arguments = {"cf", own, "-C", "target/test-classes", "dev/serai/benchmark", "-C", "target/classes", "."
        };
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IllegalStateException("Cannot make " + own);
        }
        List<String> jars = new ArrayList<>(List.of(own));
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .forEach(jars::add);
        return String.join(File.pathSeparator, jars);
    }

    Figures figures() {
        return figures;
    }

    int webhookPort() {
        return webhookPort;
    }

    Path file(String name) {
        return FOLDER.resolve(name);
    }

    Site site() {
        if (site == null) {
            site = new Site();
        }
        return site;
    }

    /** On the cluster. */
    Program operator(String who) throws IOException {
        return who.equals(Figures.SDK) ? sdk() : run("--kubeconfig", site().kubeconfig());
    }

    Program run(String... flags) throws IOException {
        Stream<String> run = Stream.of("run", "--webhook-port=" + webhookPort, "--admin-port=0", "--console-port=0");
        return serai(Stream.concat(run, Stream.of(flags)).toArray(String[]::new));
    }

    /** Times a command that must end so and print that. Returns its peak RSS in MiB. */
    double time(String measure, int status, String printed, String... arguments) throws Exception {
        try (Program serai = serai(arguments)) {
            double peak = serai.finish(status);
            figures.add(measure, Figures.SERAI, serai.age());
            if (!serai.log().contains(printed)) {
                throw new AssertionError(measure + " does not print " + printed);
            }
            return peak;
        }
    }

    Program serai(String... arguments) throws IOException {
        return new Program(
                Stream.concat(Stream.of("./serai"), Stream.of(arguments)).toList(), file("serai.log"));
    }

    // Serai starts from a class-data archive, so the SDK gets one that is made in the same way, of a run in which it
    // has done its job.
    private Program sdk() throws IOException {
        Path archive = file("sdk.jsa");
        if (!sdkTrained) {
            Path classes = file("sdk.classes");
            site().cluster().apply(Estate.gatewayClass("training", Estate.CONTROLLER));
            try (Program training = java(
                    List.of("-Xshare:off", "-XX:DumpLoadedClassList=" + classes),
                    SdkOperator.class,
                    site().kubeconfig())) {
                training.until(() -> site().cluster()
                        .condition("GatewayClass", "", "training", "SupportedVersion")
                        .exists());
            }
            site().cluster().delete("GatewayClass", "", "training");
            List<String> dump = new ArrayList<>(java);
            dump.addAll(List.of(
                    "-Xshare:dump",
                    "-XX:+IgnoreUnrecognizedVMOptions",
                    "-XX:+AOTClassLinking",
                    "-XX:SharedClassListFile=" + classes,
                    ARCHIVE + archive));
            Program.output(dump);
            sdkTrained = true;
        }
        return java(List.of(ARCHIVE + archive, "-Xshare:on"), SdkOperator.class, site().kubeconfig());
    }

    Program java(List<String> flags, Class<?> main, String argument) throws IOException {
        List<String> command = new ArrayList<>(java);
        command.addAll(flags);
        command.addAll(List.of(main.getName(), argument));
        return new Program(command, file(main.getSimpleName() + ".log"));
    }

    @Override
    public void close() {
        if (site != null) {
            site.cluster().close();
        }
    }
}
