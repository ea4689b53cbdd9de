package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** {@code kustomize build} on a bundle, with its own limit on what a kustomization may load, and no plugin. */
public final class Kustomize {
    private static final Pattern REMOTE = Pattern.compile(
            "(?is)([a-z][\\w+]*://|git::|[\\w-]+@[\\w.-]+[:/]|(github|gitlab)\\.com[/:]|bitbucket\\.org/).*");

    private final Scratch scratch;
    private final Fetching fetching;
    private final RenderCache cache;
    private final Memo<String, String> fetched = new Memo<>();

    public Kustomize(Scratch scratch, Fetching fetching, RenderCache cache) {
        this.cache = cache;
        this.scratch = scratch;
        this.fetching = fetching;
    }

    public static boolean isRemote(String resource) {
        return REMOTE.matcher(resource).matches();
    }

    static Program program() {
        return Program.find("kustomize")
                .or(() -> Program.find("kubectl"))
                .orElseThrow(
                        () -> new CannotRunException(
                                "A kustomization needs kustomize or kubectl, and neither is on the PATH; install one, as https://kubectl.docs.kubernetes.io/installation tells."));
    }

    static String verb(Program program) {
        return program.file().getFileName().toString().startsWith("kubectl") ? "kustomize" : "build";
    }

    /** For each folder on the way, kustomize first says that it is no file. */
    static String cause(String complaint) {
        return complaint.replaceFirst("^.*must resolve to a file'?: ", "");
    }

    /** @throws RenderException if kustomize fails */
    public String build(Bundle bundle, String folder) {
        Program program = program();
        return cache.get(program, List.of(bundle.digest(), folder), key -> {
            Path copy = scratch.write(key, bundle);
            return output(program.isolated(copy), copy, folder);
        });
    }

    /** The objects of a remote file or base. */
    public String fetch(String url) {
        fetching.note(url);
        if (fetching.isOffline()) {
            throw new RenderException("remote resources are not fetched with --offline");
        } else if (url.matches("(?is)(git::)?file:.*")) {
            throw new RenderException(url + " lies outside the repository");
        }
        return fetched.get(url, () -> {
            Bundle wrapper = new Bundle();
            wrapper.put("kustomization.yaml", JsonText.write(Map.of("resources", List.of(url))));
            Path copy = scratch.write(wrapper.digest(), wrapper);
            return output(
                    fetching.asking(url, program(), copy)
                            .with(variables -> variables.put(
                                    "TMPDIR", copy.resolveSibling("").toString())),
                    copy,
                    "");
        });
    }

    private static String output(Program program, Path copy, String folder) throws IOException {
        Program.Run run = program.run(
                "kustomize's output",
                copy.resolveSibling(""),
                List.of(verb(program), copy.resolve(folder).toString()));
        if (!run.succeeded()) {
            throw new RenderException(
                    "kustomize cannot build it (" + cause(run.complaint()).replace(copy + "/", "") + ")");
        }
        return run.text();
    }
}
