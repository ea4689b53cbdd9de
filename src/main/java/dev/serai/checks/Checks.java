package dev.serai.checks;

import dev.serai.checks.fields.Fields;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Unread;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs every {@link Check}. */
public final class Checks {
    private static final List<Check> OF_MODEL = List.of(
            Checks::references,
            new Shadows(),
            new Redirects(),
            new IneffectivePolicies(),
            new Callbacks(),
            new CertificateHosts());
    private static final List<Check> OF_FILES = List.of(Fields::check, new Names(), new CertificateSources());

    private Checks() {}

    /** Errors first. */
    public static List<Finding> of(Model model) {
        return model.memo(
                Checks.class, () -> run(OF_MODEL, new Configuration(model, List.of(), kind -> Optional.empty())));
    }

    /** Those that only the files can show, such as a misspelt field. */
    public static List<Finding> ofFiles(Configuration configuration) {
        return run(OF_FILES, configuration);
    }

    /**
     * Leaves out the absences that something unread may fill, and says which findings rest on a placeholder.
     *
     * @param declared an object as the files have it; absent if they do not
     */
    public static List<Finding> allowingForFiles(
            Stream<Finding> findings, List<Unread> unread, Function<Ref, Json> declared) {
        return findings.filter(finding -> !Coverage.mayMake(unread, finding))
                .map(finding -> Placeholders.told(finding, declared.apply(finding.object())))
                .distinct()
                .toList();
    }

    private static List<Finding> run(List<Check> checks, Configuration configuration) {
        Set<Finding> findings = new TreeSet<>();
        checks.forEach(check -> check.run(configuration, findings::add));
        return List.copyOf(findings);
    }

    /** What the readers find: references that lead nowhere, and objects that are refused. */
    private static void references(Configuration configuration, Consumer<Finding> findings) {
        Model model = configuration.model();
        Links links = new Links() {
            @Override
            public void finding(Finding finding) {
                findings.accept(finding);
            }
        };
        model.all().forEach(part -> part.link(model, links));
    }
}
