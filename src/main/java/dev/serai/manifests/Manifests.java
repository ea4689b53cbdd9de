package dev.serai.manifests;

import dev.serai.resource.Difference;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Unread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects of a set of files, each once. The order of files and documents leaves no trace in it. */
public final class Manifests {
    public static final Manifests NONE = new Manifests(new TreeMap<>(), List.of(), List.of(), List.of());
    private static final int EXAMPLES = 3;

    private final SortedMap<Ref, Manifest> objects;
    private final List<String> notes;
    /** The notes that are about a whole file. */
    private final List<String> skippedFiles;

    private final List<Unread> unread;

    private Manifests(
            SortedMap<Ref, Manifest> objects, List<String> notes, List<String> skippedFiles, List<Unread> unread) {
        this.unread = unread;
        this.skippedFiles = skippedFiles;
        this.objects = objects;
        this.notes = notes;
    }

    static Manifests of(List<ManifestFile> files, String namespace, Function<Kind, Optional<KindInfo>> served) {
        List<Manifest> declared = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        SortedSet<String> skippedFiles = new TreeSet<>();
        for (ManifestFile file : files) {
            if (file.isSkipped()) {
                skippedFiles.addAll(file.notes());
            }
            declared.addAll(file.manifests());
            notes.addAll(file.notes());
        }
        declared.sort(Comparator.comparing(Manifest::position));
        SortedMap<Ref, Manifest> objects = new TreeMap<>();
        placed(declared, namespace, served).forEach(placed -> objects.merge(placed.ref(), placed, Manifests::same));
        return new Manifests(
                objects,
                notes.stream().sorted().distinct().toList(),
                List.copyOf(skippedFiles),
                files.stream().flatMap(file -> file.unread().stream()).toList());
    }

    /** Of two objects with one name, the first is kept. */
    public static Manifests of(List<Manifest> declared, String namespace) {
        SortedMap<Ref, Manifest> objects = new TreeMap<>();
        placed(declared, namespace, kind -> Optional.empty())
                .forEach(placed -> objects.putIfAbsent(placed.ref(), placed));
        return new Manifests(objects, List.of(), List.of(), List.of());
    }

    private static List<Manifest> placed(
            List<Manifest> declared, String namespace, Function<Kind, Optional<KindInfo>> served) {
        Map<Kind, Boolean> namespaced = scopesDefinedBy(declared);
        List<Manifest> placed = new ArrayList<>(declared.size());
        for (Manifest manifest : declared) {
            // Most kinds are namespaced, so one that nobody knows is taken to be.
            boolean inNamespace = namespaced.computeIfAbsent(
                    manifest.ref().kind(),
                    kind -> served.apply(kind)
                            .or(() -> KnownKinds.describe(kind))
                            .map(KindInfo::namespaced)
                            .orElse(true));
            String given = manifest.ref().namespace();
            placed.add(manifest.in(!inNamespace ? "" : given.isEmpty() ? namespace : given));
        }
        return placed;
    }

    /** In {@link Ref} order. */
    public Collection<Manifest> all() {
        return Collections.unmodifiableCollection(objects.values());
    }

    /** The same, as objects. */
    public List<Resource> declared() {
        return all().stream()
                .map(manifest -> Resource.declared(manifest.ref(), manifest.json()))
                .toList();
    }

    /** Absent if it is not among them. */
    public Json json(Ref ref) {
        return find(ref).map(Manifest::json).orElse(Json.ABSENT);
    }

    public Optional<Manifest> find(Ref ref) {
        return Optional.ofNullable(objects.get(ref));
    }

    public Manifests only(Predicate<Ref> wanted) {
        SortedMap<Ref, Manifest> kept = new TreeMap<>(objects);
        kept.keySet().removeIf(wanted.negate());
        return new Manifests(kept, notes, skippedFiles, unread);
    }

    /** These, with the later ones added or in their place. */
    public Manifests with(Manifests later) {
        SortedMap<Ref, Manifest> all = new TreeMap<>(objects);
        all.putAll(later.objects);
        return new Manifests(all, notes, skippedFiles, unread);
    }

    /** What a repository deploys besides these objects and could not be read, in order. */
    public List<Unread> unread() {
        return unread;
    }

    /** These, with more that could not be read. */
    public Manifests withUnread(Collection<Unread> more) {
        return new Manifests(
                objects,
                notes,
                skippedFiles,
                Stream.concat(unread.stream(), more.stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** What was skipped and why, a line each. */
    public List<String> notes() {
        return notes;
    }

    /** As {@link #notes}, with one line for all the files that were skipped whole. */
    public List<String> foldedNotes() {
        if (skippedFiles.size() < 2) {
            return notes;
        }
        Set<String> whole = Set.copyOf(skippedFiles);
        String examples = skippedFiles.stream()
                .limit(EXAMPLES)
                .map(note -> note.replaceFirst("^Skipped (.*?): it (is|holds) .*", "$1"))
                .collect(Collectors.joining(", "));
        String folded =
                "Skipped %d files that hold no manifests (%s%s); render a kustomization with -k, and a chart with --chart."
                        .formatted(skippedFiles.size(), examples, skippedFiles.size() > EXAMPLES ? ", ..." : "");
        return Stream.concat(Stream.of(folded), notes.stream().filter(note -> !whole.contains(note)))
                .toList();
    }

    private static Map<Kind, Boolean> scopesDefinedBy(List<Manifest> declared) {
        Map<Kind, Boolean> namespaced = new HashMap<>();
        for (Manifest crd : declared) {
            try {
                if (crd.ref().kind().equals(Kind.CRD)) {
                    KindInfo.of(crd.json()).ifPresent(info -> namespaced.put(info.kind(), info.namespaced()));
                }
            } catch (MalformedException e) {
                throw crd.malformed(String.valueOf(e.getMessage()));
            }
        }
        return namespaced;
    }

    private static Manifest same(Manifest first, Manifest second) {
        for (Difference difference : Difference.between(first.json(), second.json())) {
            if (!difference.path().equals("apiVersion")) {
                throw second.source()
                        .refuse(second.ref() + " is also defined at " + first.source() + ", with another "
                                + difference.path() + "; keep one of them");
            }
        }
        return first;
    }
}
