package dev.serai.camel.routes;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.Option;
import dev.serai.camel.RouteModel;
import dev.serai.camel.trace.RouteWords;
import dev.serai.resource.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultRegistry;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the Camel context at the last good version of each route file. A file is checked before anything is stopped,
 * and put back if its successor will not start after all. Other files are never touched.
 */
public final class RouteLoader {
    private static final Logger LOG = LoggerFactory.getLogger("routes");

    private final CamelContext context;
    private final ClusterComponent component;
    private final @Nullable CatalogueLoader catalogues;
    private final Map<String, RunningFile> running = new LinkedHashMap<>();
    private final AtomicLong reloads = new AtomicLong();
    private final AtomicLong refusals = new AtomicLong();
    private volatile List<RunningFile> published = List.of();
    private volatile List<RouteError> errors = List.of();
    private volatile List<RouteError> folderFaults = List.of();
    private Set<String> ownBeans = Set.of();
    private boolean first = true;

    public RouteLoader(CamelContext context, ClusterComponent component, @Nullable CatalogueLoader catalogues) {
        this.catalogues = catalogues;
        this.context = context;
        this.component = component;
    }

    public List<RunningFile> running() {
        return published;
    }

    /** Of the files whose present text is not what runs, and of a folder that cannot be followed. */
    public List<RouteError> errors() {
        return Stream.concat(folderFaults.stream(), errors.stream()).toList();
    }

    /** Says which folders cannot be listed now. */
    void folderFaults(List<RouteError> faults) {
        faults.stream()
                .filter(fault -> !folderFaults.contains(fault))
                .forEach(fault -> LOG.error("{} (the routes keep running as they are)", fault));
        folderFaults = faults;
    }

    /** The fault stands until a later load comes to its end. */
    synchronized void brokeOff(RouteError fault) {
        errors = Stream.concat(errors.stream(), Stream.of(fault)).distinct().toList();
    }

    /** How many files have been added, changed or removed since the start. */
    public long reloads() {
        return reloads.get();
    }

    /** How many bad edits have been refused since the start. */
    public long refusals() {
        return refusals.get();
    }

    /** Brings the context as near to the folder's contents as their faults allow. */
    public synchronized void load(RouteFolder.Contents folder) throws InterruptedException {
        if (first) {
            // Without the suppliers' beans, the clusters' clients, which this would build.
            ownBeans = Set.copyOf(context.getRegistry(DefaultRegistry.class)
                    .getFallbackRegistry()
                    .findByTypeWithName(Object.class)
                    .keySet());
        }
        List<RouteError> faults = new ArrayList<>(folder.unreadable());
        faults.addAll(loadCatalogues(folder.catalogues()));
        RouteFolder.Contents contents = folder.routes();
        List<RouteFile> candidates = new ArrayList<>(FileOutline.linked(contents.files()));
        candidates.removeIf(file -> running.containsKey(file.job())
                && running.get(file.job()).file().equals(file));
        candidates.sort(Comparator.comparing(file -> !file.packed()));
        Set<String> present = contents.files().stream().map(RouteFile::job).collect(Collectors.toSet());
        List<String> removed = running.keySet().stream()
                .filter(job -> !present.contains(job) && !isFaulty(job, faults))
                .toList();
        sift(candidates, removed, faults);
        if (!candidates.isEmpty() || !removed.isEmpty()) {
            swapUnnoticed(candidates, removed, faults);
        }
        if (!first) {
            faults.stream().filter(fault -> !errors.contains(fault)).forEach(fault -> {
                refusals.incrementAndGet();
                LOG.error(
                        "{}{}",
                        fault,
                        running.containsKey(fault.job()) || isAmong(fault.job(), catalogueFiles())
                                ? " (the last good version keeps running)"
                                : "");
            });
        }
        // An edit that is undone loads nothing, and its author waits for a word.
        errors.stream()
                .filter(fault -> !isFaulty(fault.job(), faults) && !isAmong(fault.job(), candidates))
                .map(RouteError::source)
                .distinct()
                .forEach(source -> LOG.info("The fault in {} is gone", source));
        errors = List.copyOf(faults);
        first = false;
    }

    private List<RouteError> loadCatalogues(RouteFolder.Contents contents) {
        List<RouteFile> before = catalogueFiles();
        List<RouteError> faults = catalogues == null ? List.of() : catalogues.load(contents);
        if (!first) {
            List<RouteFile> now = catalogueFiles();
            Stream.concat(
                            now.stream().filter(file -> !before.contains(file)).map(file -> "Loaded " + file.source()),
                            before.stream()
                                    .filter(file -> !isAmong(file.job(), now))
                                    .map(file -> "Removed the entries of " + file.source()))
                    .forEach(news -> {
                        reloads.incrementAndGet();
                        LOG.info("{}", news);
                    });
        }
        return faults;
    }

    /** Those in force. */
    public List<RouteFile> catalogueFiles() {
        return List.copyOf(catalogued().keySet());
    }

    /** The catalogue files in force, each with its kinds. */
    public Map<RouteFile, List<Kind>> catalogued() {
        return catalogues == null ? Map.of() : catalogues.loaded();
    }

    public List<UnknownKinds.Unknown> unknownKinds() {
        return UnknownKinds.in(catalogued(), published, component.clusters());
    }

    // A refused file's old version stays, and may in turn clash with another candidate.
    private void sift(List<RouteFile> candidates, List<String> removed, List<RouteError> faults) {
        while (candidates.stream().anyMatch(file -> !file.packed())) {
            List<RouteFile> kept = running.values().stream()
                    .map(RunningFile::file)
                    .filter(file -> !removed.contains(file.job()) && !isAmong(file.job(), candidates))
                    .toList();
            List<RouteError> found = RouteCheck.check(context, component, ownBeans, kept, candidates);
            faults.addAll(found);
            if (!candidates.removeIf(file -> isFaulty(file.job(), found))) {
                return;
            }
        }
    }

    private void swapUnnoticed(List<RouteFile> candidates, List<String> removed, List<RouteError> faults)
            throws InterruptedException {
        // Or a cache would be dropped with the old route, and listed again for the new one.
        List<Followed> held = component.clusters().followed().stream()
                .map(each ->
                        component.clusters().follow(each.cluster(), each.cache().scope()))
                .toList();
        try {
            Runnable swap = () -> swap(candidates, removed, faults);
            Set<String> touched = new HashSet<>(removed);
            candidates.forEach(file -> touched.add(file.job()));
            List<RouteDefinition> affected = reaching(touched);
            if (!component.admissions().paused(admissionPaths(affected), swap)) {
                swap.run();
            }
            if (!first) {
                // The touched files' own watches have just begun with a pass over everything.
                Stream.concat(affected.stream(), reaching(touched).stream())
                        .distinct()
                        .filter(route -> routesOf(job -> !touched.contains(job)).contains(route))
                        .forEach(route -> component.rerun(route.getRouteId(), key -> true, "reload"));
            }
        } finally {
            component.reloaded();
            held.forEach(component.clusters()::unfollow);
            published = running.values().stream()
                    .sorted(Comparator.comparing(RunningFile::file, RouteFolder.ORDER))
                    .toList();
            component
                    .traces()
                    .knowWords(new RouteWords(
                            () -> published.stream().map(each -> each.file().text())));
        }
    }

    private void leaving(String job, List<RouteFile> files) {
        RunningFile old = running.get(job);
        if (old != null) {
            files.add(old.file());
        }
    }

    /** The running routes of those files, and the ones elsewhere that may call them. */
    private List<RouteDefinition> reaching(Set<String> jobs) {
        List<RouteDefinition> theirs = routesOf(jobs::contains);
        return routesOf(job -> true).stream()
                .filter(route -> !Collections.disjoint(RouteModel.reach(route, context), theirs))
                .toList();
    }

    private List<RouteDefinition> routesOf(Predicate<String> jobs) {
        return running.values().stream()
                .filter(each -> jobs.test(each.file().job()))
                .flatMap(each -> each.routes().stream())
                .toList();
    }

    private List<String> admissionPaths(List<RouteDefinition> routes) {
        return routes.stream()
                .map(RouteDefinition::getEndpointUrl)
                .filter(uri -> RouteModel.target(uri, context).equals("cluster:admit"))
                .map(uri -> context.getEndpoint(uri, ClusterEndpoint.class)
                        .options()
                        .constant(Option.PATH))
                .toList();
    }

    private void swap(List<RouteFile> candidates, List<String> removed, List<RouteError> faults) {
        List<RouteFile> previous = new ArrayList<>();
        candidates.forEach(file -> leaving(file.job(), previous));
        // All go before any comes, so that a route can move from one file to another.
        previous.forEach(file -> stop(file.job()));
        for (String job : removed) {
            stop(job);
            reloads.incrementAndGet();
            LOG.info("Removed the routes of {}", job);
        }
        for (RouteFile file : candidates) {
            if (!start(file, faults)) {
                previous.stream().filter(old -> old.job().equals(file.job())).forEach(old -> start(old, faults));
            } else if (!first) {
                reloads.incrementAndGet();
                LOG.info("Loaded {}", file.source());
            }
        }
    }

    private boolean start(RouteFile file, List<RouteError> faults) {
        try {
            running.put(file.job(), RunningFile.start(context, file, component.traces()));
            return true;
        } catch (RunningFile.Refused e) {
            faults.add(e.fault());
            return false;
        }
    }

    private void stop(String job) {
        RunningFile old = running.remove(job);
        if (old != null) {
            old.stop();
        }
    }

    private static boolean isAmong(String job, List<RouteFile> files) {
        return files.stream().anyMatch(file -> file.job().equals(job));
    }

    private static boolean isFaulty(String job, List<RouteError> faults) {
        return faults.stream().anyMatch(fault -> fault.job().equals(job));
    }
}
