package dev.serai.benchmark;

import dev.serai.manifests.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A change to one app of a Flux repository, beside a loop of {@code flux build} and {@code helm template} over one side. */
final class Repositories {
    static final String COLD = "check of 150 builds, nothing rendered before, s";
    static final String WARM = "check of 150 builds, the base rendered before, s";
    static final String LOOP = "flux, helm";

    private static final int APPS = 75;
    private static final int ROUNDS = 3;
    private static final String MAKE = """
            rm -rf "$1" && cp -R examples/flux "$1" && cd "$1"
            for i in $(seq 2 %d); do
              mkdir apps/app$i
              sed s/wiki/app$i/ apps/wiki/release.yaml > apps/app$i/release.yaml
              sed s/wiki/app$i/ clusters/production/wiki.yaml > clusters/production/app$i.yaml
            done
            git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm base
            """.formatted(APPS);
    private static final String EACH = """
            cd "$1"
            for app in $(ls apps); do
              flux build kustomization $app --kubeconfig /dev/null --dry-run --path apps/$app --kustomization-file clusters/production/$app.yaml
              helm template $app charts/web --kubeconfig /dev/null --set route.host=$app.example.com
            done
            """;

    private Repositories() {}

    static void measure(Bench bench) throws Exception {
        Path repository = bench.file("repository");
        Path cache = bench.file("cache").toAbsolutePath();
        Program.output(List.of("sh", "-ec", MAKE, "-", repository.toString()));
        Path release = repository.resolve("apps/wiki/release.yaml");
        String text = Files.readString(release);
        for (int round = 0; round < ROUNDS; round++) {
            Folders.delete(cache);
            double loop = seconds(bench, "sh", "-ec", EACH, "-", repository.toString());
            for (String measure : List.of(COLD, WARM)) {
                Files.writeString(release, text.replace("wiki.$", measure.equals(COLD) ? "a.$" : "b.$"));
                bench.figures()
                        .add(
                                measure,
                                Figures.SERAI,
                                seconds(
                                        bench,
                                        "env",
                                        "XDG_CACHE_HOME=" + cache,
                                        "./serai",
                                        "check",
                                        "--repo=" + repository,
                                        "--base-ref=HEAD",
                                        "--offline"));
                bench.figures().add(measure, LOOP, loop);
            }
        }
    }

    private static double seconds(Bench bench, String... command) throws Exception {
        try (Program program = new Program(List.of(command), bench.file("repository.log"))) {
            program.finish(0);
            return program.age();
        }
    }
}
