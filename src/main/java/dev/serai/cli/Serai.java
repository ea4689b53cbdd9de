package dev.serai.cli;

import dev.serai.cluster.ClusterException;
import dev.serai.operator.OutOfMemory;
import dev.serai.policy.Catalogue;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Text;
import dev.serai.resource.UnreadableException;
import java.io.File;
import java.io.FileDescriptor;
import java.util.List;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. Exit status: 0 fine, 1 findings, 2 could not run. */
@Command(
        name = "serai",
        description = "A Kubernetes policy operator whose controllers are Apache Camel YAML routes.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 110,
        versionProvider = Serai.class)
public final class Serai implements IVersionProvider {
    private static final int CANNOT_RUN = 2;
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            TopologyCommand.class,
            ExplainCommand.class,
            RequestCommand.class,
            ExposureCommand.class,
            CompareCommand.class,
            TraceCommand.class,
            CheckCommand.class,
            TestCommand.class,
            SandboxCommand.class,
            RoutesCommand.class,
            ReleaseCommand.class,
            CompletionCommand.class);

    public static void main(String[] arguments) {
        System.setErr(Terminal.log());
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            OutOfMemory.exitIfCause(failure);
            LoggerFactory.getLogger("serai").error("Thread {} has died", thread.getName(), failure);
        });
        readTablesAhead();
        dropUnusedClassData();
        CommandLine line = commandLine(arguments)
                .setOut(Terminal.writer(FileDescriptor.out))
                .setErr(Terminal.writer(FileDescriptor.err));
        int status = line.execute(arguments);
        if (line.getOut().checkError()) {
            line.getErr().println("serai: Standard output could not be written, so the result is not whole.");
            status = CANNOT_RUN;
        }
        line.getErr().flush();
        // A JVM that fails exits 1 too, so the launcher has findings told by another number.
        System.exit(status == 1 ? Integer.getInteger("serai.findings-status", 1) : status);
    }

    // The JVM passes over class data that is damaged. Once that is gone, the launcher makes it anew.
    private static void dropUnusedClassData() {
        String archive = System.getProperty("serai.class-data");
        if (archive != null && !System.getProperty("java.vm.info", "").contains("sharing")) {
            new File(archive).delete();
        }
    }

    // Nearly every command needs these, and another core can read them while this one sets up picocli and Camel.
    private static void readTablesAhead() {
        Thread reader = new Thread(
                () -> {
                    KnownKinds.all();
                    Catalogue.packed();
                },
                "tables");
        reader.setDaemon(true);
        reader.start();
    }

    /** With only the command that the arguments name, if they name one: reading the others takes a tenth of a second. */
    static CommandLine commandLine(String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine serai = new CommandLine(new Serai());
        (named.isEmpty() ? COMMANDS : named).forEach(serai::addSubcommand);
        return serai.setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(parsed -> {
                    refuseContradictions(parsed);
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setParameterExceptionHandler(Serai::misused)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    OutOfMemory.exitIfCause(failure);
                    CannotRunException told = CannotRunException.explained(
                            failure instanceof ClusterException || failure instanceof UnreadableException
                                    ? "The cluster cannot be used"
                                    : "Serai failed; run it again with LOG_LEVEL=debug for the stack trace",
                            failure);
                    String.valueOf(told.getMessage())
                            .lines()
                            .forEach(each -> line.getErr().println("serai: " + Text.line(each)));
                    if ("debug".equalsIgnoreCase(System.getenv("LOG_LEVEL"))) {
                        failure.printStackTrace(line.getErr());
                    }
                    return CANNOT_RUN;
                });
    }

    private static void refuseContradictions(ParseResult parsed) {
        for (OptionSpec option : parsed.matchedOptions()) {
            List<String> values =
                    option.originalStringValues().stream().distinct().toList();
            if (!option.isMultiValue() && values.size() > 1) {
                throw new ParameterException(
                        parsed.commandSpec().commandLine(),
                        option.longestName() + " is given as " + Text.quote(values.get(0)) + " and as "
                                + Text.quote(values.get(1)) + ", but takes one value");
            }
        }
        parsed.subcommands().forEach(Serai::refuseContradictions);
    }

    private static int misused(ParameterException failure, String[] arguments) {
        CommandLine line = failure.getCommandLine();
        if (String.valueOf(failure.getMessage()).equals("Missing required subcommand")) {
            line.usage(line.getErr());
            return CANNOT_RUN;
        }
        String near = failure instanceof UnmatchedArgumentException unknown
                        && !unknown.getSuggestions().isEmpty()
                ? "did you mean " + unknown.getSuggestions().get(0) + "? See"
                : "see";
        line.getErr()
                .println("serai: " + Text.line(String.valueOf(failure.getMessage())) + "; " + near + " `"
                        + line.getCommandSpec().qualifiedName() + " --help`.");
        return CANNOT_RUN;
    }

    /** A stop that was asked for and went well is exit status 0, where the JVM would give 143. */
    static Thread onSignal(Runnable stop) {
        Thread hook = new Thread(
                () -> {
                    stop.run();
                    Runtime.getRuntime().halt(0);
                },
                "stop");
        Runtime.getRuntime().addShutdownHook(hook);
        return hook;
    }

    @Override
    public String[] getVersion() {
        return new String[] {
            "serai " + Objects.requireNonNullElse(Serai.class.getPackage().getImplementationVersion(), "unpackaged")
        };
    }
}
