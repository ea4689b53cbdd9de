package dev.serai.cli;

import dev.serai.checks.Triage;
import dev.serai.cli.check.Format;
import dev.serai.cli.check.Outputs;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.manifests.ChangedLines;
import dev.serai.manifests.Checkout;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.gitops.GitOpsRepository;
import dev.serai.operator.EventLoops;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import dev.serai.review.Blame;
import dev.serai.review.RepositoryReviewer;
import dev.serai.review.Review;
import dev.serai.review.Reviewer;
import dev.serai.topology.explain.Subject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Runs the routes over manifests, and prints the findings and what would be written.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private FileOptions files;

    @Option(
            names = "--base",
            paramLabel = "PATH",
            description = "The manifests as they were; shows only what changes. What -f lacks is deleted.")
    private List<String> base = new ArrayList<>();

    @Option(
            names = "--base-ref",
            paramLabel = "REF",
            description = "As --base, with the same paths as they were where HEAD left a git ref, such as origin/main.")
    private @Nullable String baseRef;

    @Option(
            names = "--delete",
            paramLabel = "KIND/NAME",
            description =
                    "Shows what deleting an object would do, with --live or among the manifests. May be repeated.")
    private List<String> deletions = new ArrayList<>();

    @Option(
            names = "--severity",
            paramLabel = "REASON=error|warning|off",
            split = ",",
            hideParamSyntax = true,
            description = "The severity of the findings with that reason. May be repeated.")
    private List<String> severities = new ArrayList<>();

    @Option(
            names = "--live",
            description = "Lays the manifests over the cluster, which is only read; shows only what changes.")
    private boolean live;

    @Option(
            names = "--fail-on",
            paramLabel = "error|warning",
            description = "The mildest finding that gives exit status 1. Default: error.")
    private Finding.Severity failOn = Finding.Severity.ERROR;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT[=FILE]",
            description = "text (the default), json, github, sarif or markdown. With files, it may be repeated.")
    private List<String> formats = new ArrayList<>();

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private SettingOptions options;

    @Override
    public Integer call() throws InterruptedException {
        Outputs outputs = Outputs.parse(formats);
        if (!files.namesAny() && !live && base.isEmpty() && deletions.isEmpty()) {
            files.assumeRepository();
        }
        requireOneForm();
        Logs.quiet();
        Settings settings = options.resolve();
        if (live) {
            return show(outputs, List.of(againstCluster(settings)));
        }
        // The copy of the base stays until the findings are placed in it.
        try (Checkout checkout =
                baseRef == null ? null : Checkout.of(baseRef, files.paths().all())) {
            Optional<GitOpsRepository> repository = files.repositoryAlone();
            return show(
                    outputs,
                    repository.isPresent()
                            ? ofRepository(settings, repository.get(), checkout)
                            : List.of(ofFiles(settings, checkout)));
        }
    }

    private List<Review> ofRepository(Settings settings, GitOpsRepository repository, @Nullable Checkout checkout)
            throws InterruptedException {
        Reviewer reviewer = reviewer(settings, kind -> Optional.empty(), "default");
        if (checkout == null) {
            return new RepositoryReviewer(reviewer, () -> ChangedLines.NONE, UnaryOperator.identity())
                    .review(base.isEmpty() ? repository.read() : repository.compare(Path.of(base.get(0))));
        }
        Path old = checkout.folder(repository.folder());
        checkout.notes().forEach(spec.commandLine().getErr()::println);
        return new RepositoryReviewer(reviewer, checkout::changedLines, checkout::blame)
                .review(repository.compare(old));
    }

    private Review ofFiles(Settings settings, @Nullable Checkout checkout) throws InterruptedException {
        if (checkout == null) {
            return ofFiles(
                    settings,
                    base.isEmpty()
                            ? Optional.empty()
                            : Optional.of(files.paths(base).read()),
                    UnaryOperator.identity());
        }
        Manifests old = files.paths().readIn(checkout);
        checkout.notes().forEach(spec.commandLine().getErr()::println);
        return ofFiles(settings, Optional.of(old), checkout::blame)
                .in(new Review.Scope("", false, new Blame(checkout::changedLines, object -> List.of())));
    }

    private void requireOneForm() {
        if (!files.given() && (!live || deletions.isEmpty())) {
            throw new CannotRunException(
                    deletions.isEmpty()
                            ? "There is nothing to check; name the manifests with -f or -k, such as -f examples/shop."
                            : "--delete needs something to delete from; add --live, or name the manifests with -f or -k.");
        }
        if (files.hasRepository()
                && (baseRef != null || !base.isEmpty())
                && (files.repositoryAlone().isEmpty()
                        || base.size() > 1
                        || base.size() == 1 && !Files.isDirectory(Path.of(base.get(0))))) {
            throw new CannotRunException(
                    "--repo is compared with one earlier version of itself; give no other input, and --base-ref or one folder as --base.");
        }
        if (live && !base.isEmpty()) {
            throw new CannotRunException("--live and --base each say what to compare with; give only one.");
        }
        if (baseRef != null && (live || !base.isEmpty())) {
            throw new CannotRunException("--base-ref and " + (live ? "--live" : "--base")
                    + " each say what to compare with; give only one.");
        }
        if (baseRef != null && baseRef.isBlank()) {
            throw new CannotRunException("--base-ref is empty; name a branch, such as origin/main.");
        }
        if (baseRef != null
                && (files.readsStandardInput() || files.paths().all().stream().anyMatch(CheckCommand::isPipe))) {
            throw new CannotRunException(
                    "git has no earlier version of a pipe; use -k or --chart, or give --base the old output.");
        }
        if (cluster.given() && !live) {
            throw new CannotRunException(
                    "Only --live reads a cluster; add it, or leave out --kubeconfig and --context.");
        }
        if (base.contains("-") && files.readsStandardInput()) {
            throw new CannotRunException("--base and -f cannot both be standard input; save one of them to a file.");
        }
    }

    private static boolean isPipe(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    private Review ofFiles(Settings settings, Optional<Manifests> old, UnaryOperator<CannotRunException> inBase)
            throws InterruptedException {
        Reviewer reviewer = reviewer(settings, kind -> Optional.empty(), "default");
        Manifests manifests = noted(files.paths().read());
        // An empty folder may be meant to delete everything, but an empty pipe is a command that failed.
        if (old.orElse(Manifests.NONE).all().isEmpty() || files.readsStandardInput()) {
            files.requireAny(manifests);
        }
        return reviewer.ofFiles(old, manifests, inBase);
    }

    private Review againstCluster(Settings settings) throws InterruptedException {
        try (Cluster home = cluster.connect();
                Cluster user = settings.path(Setting.USER_KUBECONFIG)
                        .<Cluster>map(file -> new ApiServer(Kubeconfig.load(file, null), EventLoops.start()).checked())
                        .orElse(home)) {
            Reviewer reviewer =
                    reviewer(settings, kind -> crd(home, kind), cluster.config().namespace());
            Manifests manifests =
                    files.given() ? files.requireAny(noted(files.paths().read(home::describe))) : Manifests.NONE;
            return reviewer.over(home, user, manifests);
        } catch (ClusterException e) {
            throw new CannotRunException(
                    Text.line("Cannot read the cluster: " + e.getMessage()
                            + "; check the account's access, and try again."),
                    e);
        }
    }

    // The group of a CRD always has a dot.
    private static Optional<Json> crd(Cluster cluster, Kind kind) {
        return cluster.describe(kind)
                .filter(info -> kind.group().contains(".") && !KnownKinds.isBuiltIn(kind))
                .flatMap(info -> cluster.fetch(new Ref(Kind.CRD, "", info.plural() + "." + kind.group())))
                .map(Resource::json);
    }

    private Reviewer reviewer(Settings settings, Function<Kind, Optional<Json>> crds, String namespace) {
        List<Subject.Typed> typed = deletions.stream()
                .map(each -> Subject.Typed.parse(List.of(each), files.namespace()))
                .toList();
        return new Reviewer(settings, Triage.parse(severities), crds, typed, namespace);
    }

    private Manifests noted(Manifests manifests) {
        (Outputs.parse(formats).printed() == Format.JSON ? manifests.notes() : manifests.foldedNotes())
                .forEach(spec.commandLine().getErr()::println);
        return manifests;
    }

    private int show(Outputs outputs, List<Review> reviews) {
        outputs.write(reviews, spec.commandLine().getOut());
        return reviews.stream().anyMatch(review -> review.reaches(failOn)) ? 1 : 0;
    }
}
