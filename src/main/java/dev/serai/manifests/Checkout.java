package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of the commit that a change started from, copied to a temporary folder through an index of its own. The
 * repository is only read.
 */
public final class Checkout implements AutoCloseable {
    private static final String SUBMODULE = "160000 ";
    private static final List<String> PLAIN = Stream.of(
                    "core.sparseCheckout=false",
                    "core.splitIndex=false",
                    "core.fsmonitor=false",
                    "core.hooksPath=/dev/null")
            .flatMap(setting -> Stream.of("-c", setting))
            .toList();

    private final Program git;
    private final Path top;
    private final String ref;
    private final Scratch scratch = Scratch.create("base");
    private final List<String> notes = new ArrayList<>();
    private String commit = "";
    private @Nullable ChangedLines changed;

    private Checkout(Program git, Path top, String ref) {
        this.git = git;
        this.top = top;
        this.ref = ref;
    }

    /**
     * Of the merge base of the ref and HEAD. The ref's own commit would make all that it has gained since look deleted.
     *
     * @param paths the first of them that is in a repository tells which
     */
    public static Checkout of(String ref, List<Path> paths) {
        Program git = Program.find("git")
                .orElseThrow(() -> new CannotRunException(
                        "--base-ref needs git, which is not on the PATH; install it, or give --base a folder."));
        Path top = paths.stream()
                .flatMap(path -> Repository.around(path).stream())
                .findFirst()
                .orElseThrow(
                        () -> new CannotRunException(Text.line(paths.get(0) + " is in no git repository, so it has no "
                                + ref + "; give --base the old manifests instead.")));
        try {
            Checkout checkout = new Checkout(git, top.toRealPath(), ref);
            try {
                checkout.refuseSparse(paths);
                checkout.commit = checkout.mergeBase();
                checkout.copy(checkout.top, checkout.commit, checkout.files());
                return checkout;
            } catch (IOException | RuntimeException e) {
                try (checkout) {
                    checkout.scratch.requireRoom();
                }
                throw e;
            }
        } catch (IOException e) {
            throw new CannotRunException(
                    Text.line("Cannot copy " + ref + " to a temporary folder: " + e.getMessage() + "."), e);
        }
    }

    /** The URLs of the remotes of the repository that a folder is in; none if there is no repository or no git. */
    public static List<String> remotes(Path folder) {
        try {
            Optional<Program> git = Program.find("git");
            return git.isEmpty()
                    ? List.of()
                    : run(git.get(), folder, "config", "--get-regexp", "^remote\\..*\\.url$")
                            .text()
                            .lines()
                            .map(line -> line.substring(line.indexOf(' ') + 1))
                            .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** From the base to the work tree. None if git cannot tell: a finding can do without. */
    public ChangedLines changedLines() {
        if (changed == null) {
            changed = diff();
        }
        return changed;
    }

    private ChangedLines diff() {
        try {
            String diff = run(
                            git,
                            top,
                            "-c",
                            "core.quotePath=false",
                            "diff-index",
                            "--patch",
                            "--unified=0",
                            "--no-renames",
                            commit)
                    .text();
            String untracked = run(git, top, "ls-files", "--others", "--exclude-standard", "-z")
                    .text();
            return new ChangedLines(
                    top,
                    diff,
                    Stream.of(untracked.split("\0", -1))
                            .filter(file -> !file.isEmpty())
                            .toList());
        } catch (IOException | CannotRunException e) {
            return ChangedLines.NONE;
        }
    }

    /** What a user should know of this base, a line each. */
    public List<String> notes() {
        return notes.stream().map(Text::line).distinct().toList();
    }

    /** Where a path of the work tree is in the copy. One outside the repository stays. */
    Path locate(Path path) throws IOException {
        Path absolute = path.toAbsolutePath().normalize();
        // Links inside the repository are the copy's to follow, since the change may have turned them.
        for (int names = 0; names <= absolute.getNameCount(); names++) {
            Path root = Objects.requireNonNull(absolute.getRoot());
            Path above = names == 0 ? root : root.resolve(absolute.subpath(0, names));
            if (Files.exists(above) && above.toRealPath().startsWith(top)) {
                return files().resolve(top.relativize(above.toRealPath())).resolve(above.relativize(absolute));
            }
        }
        return absolute;
    }

    /** The copy of a folder, which is empty if the base has none. */
    public Path folder(Path folder) {
        try {
            if (!has(folder)) {
                lacks(folder);
                return Files.createDirectories(scratch.path().resolve("nothing"));
            }
            return locate(folder);
        } catch (IOException e) {
            throw Input.unreadable(folder.toString(), e);
        }
    }

    /** Whether the base has a path that the user named. */
    boolean has(Path path) throws IOException {
        Path located = locate(path);
        if (!located.startsWith(files())) {
            notes.add(path + " is outside " + top + ", so it counts as unchanged.");
        }
        return Files.exists(located);
    }

    void lacks(Path path) {
        notes.add(ref + " has no " + path + ", so all of it counts as new.");
    }

    /** A failure to read the copy, told apart from one in the work tree. */
    public CannotRunException blame(CannotRunException failure) {
        String cause = String.valueOf(failure.getMessage()).replace(files().toString(), top.toString());
        return new CannotRunException(
                Text.line("In " + ref + ": " + cause + " If this change mends that, check it without --base-ref."),
                failure);
    }

    // What is not checked out would look deleted, or be missed on both sides.
    private void refuseSparse(List<Path> paths) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("--literal-pathspecs", "ls-files", "-t", "-z", "--"));
        for (Path path : paths) {
            Path located = locate(path);
            if (located.startsWith(files())) {
                arguments.add("./" + files().relativize(located));
            }
        }
        for (String entry : require(git, top, arguments.toArray(String[]::new)).split("\0", -1)) {
            if (entry.startsWith("S ") && !Files.exists(top.resolve(entry.substring(2)))) {
                throw new CannotRunException(Text.line("This sparse clone lacks " + entry.substring(2)
                        + ", so the change cannot be read; run `git sparse-checkout disable`."));
            }
        }
    }

    private String mergeBase() throws IOException {
        boolean shallow =
                require(git, top, "rev-parse", "--is-shallow-repository").equals("true");
        String deepen =
                "fetch the history with `git fetch --unshallow`, or have CI clone it all (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)";
        Program.Run tip = run(git, top, "rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}");
        if (!tip.succeeded()) {
            String branch = ref.replaceFirst("^(refs/remotes/)?origin/", "");
            String fetch = "`git fetch origin " + branch + ":refs/remotes/origin/" + branch + "`";
            throw new CannotRunException(Text.line(
                    shallow
                            ? "This shallow clone has no " + Text.quote(ref) + "; " + deepen
                                    + (branch.equals(ref) ? "." : ", and the branch with " + fetch + ".")
                            : "The repository has no " + Text.quote(ref) + "; check the spelling, or run " + fetch
                                    + " and name it origin/" + branch + "."));
        }
        Program.Run base = run(git, top, "merge-base", tip.text().strip(), "HEAD");
        if (!base.succeeded()) {
            throw new CannotRunException(Text.line(
                    shallow
                            ? "This shallow clone does not reach back to where HEAD left " + ref + "; " + deepen + "."
                            : "HEAD and " + ref
                                    + " have no commit in common; name the branch that this one started from."));
        }
        if (!base.text().equals(tip.text())) {
            notes.add(ref + " has moved on, so the base is " + base.text().substring(0, 12) + ", where HEAD left it.");
        }
        return base.text().strip();
    }

    // Not git archive, which leaves out what is marked export-ignore.
    private void copy(Path repository, String commit, Path folder) throws IOException {
        Files.createDirectories(folder);
        Path index = Files.createTempDirectory(scratch.path(), "index").resolve("index");
        Program aside = git.with(
                variables -> variables.putAll(Map.of("GIT_INDEX_FILE", index.toString(), "GIT_LFS_SKIP_SMUDGE", "1")));
        // Unlike checkout-index, this asks for all that a partial clone lacks in one fetch.
        require(
                aside,
                repository,
                "--work-tree=" + folder,
                "read-tree",
                "--reset",
                "-u",
                "--no-recurse-submodules",
                commit);
        for (String entry :
                require(aside, repository, "ls-files", "--stage", "-z").split("\0", -1)) {
            String path = entry.substring(entry.indexOf('\t') + 1);
            if (entry.startsWith(SUBMODULE)
                    && Files.exists(repository.resolve(path).resolve(".git"))) {
                copy(repository.resolve(path), entry.split(" ", 3)[1], folder.resolve(path));
            }
        }
    }

    private String require(Program program, Path repository, String... arguments) throws IOException {
        Program.Run run = run(program, repository, arguments);
        if (!run.succeeded()) {
            throw new CannotRunException(Text.line("git cannot read " + ref + " in " + repository + " ("
                    + run.complaint() + "); mend that, or give --base the old manifests."));
        }
        return run.text().strip();
    }

    private static Program.Run run(Program program, Path repository, String... arguments) throws IOException {
        return program.run(
                "git",
                repository,
                Stream.concat(PLAIN.stream(), Stream.of(arguments)).toList());
    }

    private Path files() {
        return scratch.path().resolve("files");
    }

    @Override
    public void close() {
        scratch.close();
    }
}
