package dev.serai.operator;

import dev.serai.camel.routes.CatalogueLoader;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.manifests.DataFile;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Rulebook;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Kind;
import dev.serai.tlspolicy.TlsRules;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the rulebook at the packed catalogue, with the last good version of each catalogue file laid over it. */
public final class CatalogueFiles implements CatalogueLoader {
    private static final Pattern LINE = Pattern.compile("(?s):(\\d+): (.*?)\\.?");

    private record Edition(RouteFile file, Catalogue.Additions entries) {
        List<Kind> kinds() {
            return entries.kinds();
        }
    }

    private final Consumer<List<Kind>> catalogued;
    private final Rulebook packed;
    private volatile Map<String, Edition> editions = Map.of();
    private volatile Rulebook rulebook;

    /** @param catalogued hears of the kinds to read, now and at each change */
    CatalogueFiles(Settings settings, boolean onFiles, Consumer<List<Kind>> catalogued) {
        Map<String, String> aliases = new HashMap<>();
        settings.list(Setting.CONTROLLER_ALIASES).stream()
                .map(alias -> alias.split(" *= *", 2))
                .forEach(sides -> aliases.put(sides[0], sides[1]));
        this.catalogued = catalogued;
        this.packed = new Rulebook(
                Catalogue.packed().installed(aliases, settings.text(Setting.ISTIO_ROOT_NAMESPACE)),
                new MutualTlsAnswers(new TlsRules(settings.flag(Setting.REQUIRE_GRANT), onFiles)));
        this.rulebook = packed;
        catalogued.accept(packed.catalogue().kinds());
    }

    /** For a run on files without routes. @throws CannotRunException with each mistake in a catalogue file */
    public static Rulebook rulebookOf(Settings settings, RouteFolder.Contents contents) {
        CatalogueFiles files = new CatalogueFiles(settings, true, kinds -> {});
        List<RouteError> faults = files.load(contents.catalogues());
        if (!faults.isEmpty()) {
            throw new CannotRunException(
                    faults.stream().map(RouteError::toString).collect(Collectors.joining("\n")));
        }
        return files.rulebook;
    }

    Rulebook rulebook() {
        return rulebook;
    }

    @Override
    public List<RouteError> load(RouteFolder.Contents contents) {
        Map<String, Edition> next = new TreeMap<>();
        List<RouteError> faults = new ArrayList<>();
        List<Edition> changed = new ArrayList<>();
        for (RouteFile file : contents.files()) {
            Edition known = editions.get(file.job());
            try {
                if (known != null && known.file.equals(file)) {
                    next.put(file.job(), known);
                } else {
                    changed.add(read(file));
                }
            } catch (CannotRunException e) {
                faults.add(fault(file, e));
            }
        }
        Stream.concat(contents.unreadable().stream(), faults.stream()).forEach(fault -> keep(fault.job(), next));
        for (Edition edition : changed) {
            clash(edition, next.values())
                    .ifPresentOrElse(
                            fault -> {
                                faults.add(fault);
                                keep(fault.job(), next);
                            },
                            () -> next.put(edition.file.job(), edition));
        }
        if (!next.equals(editions)) {
            editions = next;
            Catalogue catalogue = packed.catalogue()
                    .with(next.values().stream().map(Edition::entries).toList());
            rulebook = new Rulebook(catalogue, packed.mutualTls());
            catalogued.accept(catalogue.kinds());
        }
        return faults;
    }

    @Override
    public Map<RouteFile, List<Kind>> loaded() {
        Map<RouteFile, List<Kind>> loaded = new LinkedHashMap<>();
        editions.values().forEach(edition -> loaded.put(edition.file, edition.kinds()));
        return loaded;
    }

    private void keep(String job, Map<String, Edition> next) {
        Optional.ofNullable(editions.get(job)).ifPresent(last -> next.put(job, last));
    }

    private static Edition read(RouteFile file) {
        // An editor may leave a file empty for a moment, and its kinds would go unread.
        if (file.text().isBlank()) {
            throw new CannotRunException("the file is empty; for no entries, write [] in it");
        }
        Catalogue.Additions entries = new Catalogue.Additions();
        DataFile.read("", file.text().getBytes(StandardCharsets.UTF_8), entries::read);
        return new Edition(file, entries);
    }

    private static RouteError fault(RouteFile file, CannotRunException failure) {
        String message = String.valueOf(failure.getMessage());
        Matcher placed = LINE.matcher(message);
        return placed.matches()
                ? new RouteError(file.job(), file.source(), Integer.parseInt(placed.group(1)), placed.group(2))
                : new RouteError(file.job(), file.source(), 0, message);
    }

    private static Optional<RouteError> clash(Edition edition, Collection<Edition> others) {
        return others.stream()
                .flatMap(other -> other.kinds().stream()
                        .filter(edition.kinds()::contains)
                        .map(kind -> new RouteError(
                                edition.file.job(),
                                edition.file.source(),
                                edition.file.lineOf(kind, 0),
                                other.file.source() + " also has an entry for " + kind + "; keep one of the two")))
                .findFirst();
    }
}
