package dev.serai.manifests.gitops;

import dev.serai.manifests.Manifests;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Unread;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a repository deploys to one cluster, before and after a change.
 *
 * @param base empty if there is no base
 * @param inputs the files that went into an object on either side, nearest first, as messages name them
 * @param severity as {@code --severity} takes them
 */
public record ClusterChange(
        String name,
        Optional<Manifests> base,
        Manifests change,
        Function<Ref, List<String>> inputs,
        List<String> severity) {
    static ClusterChange of(
            String name, Optional<Inventory> base, Inventory change, SourceTree tree, List<String> severity) {
        Map<String, Unread> before = merged(base.map(each -> each.unread).orElse(List.of()));
        Map<String, Unread> after = merged(change.unread);
        Map<Ref, Deployed> old = base.map(each -> each.objects).orElse(Map.of());
        Map<Ref, Deployed> objects = new LinkedHashMap<>(change.objects);
        // What only the change makes unreadable has not been removed.
        for (Deployed object : old.values()) {
            if (!change.objects.containsKey(object.ref()) && !after.isEmpty()) {
                object.lineage()
                        .flatMap(each -> Stream.of(each.ref().toString(), tree.shown(each.file())))
                        .filter(identity -> after.containsKey(identity) && !before.containsKey(identity))
                        .findFirst()
                        .ifPresent(identity -> {
                            objects.put(object.ref(), object);
                            after.computeIfPresent(
                                    identity,
                                    (key, unread) -> edited(
                                            unread,
                                            unread.because(),
                                            unread.digest(),
                                            RouteHints.isRouting(object.ref().kind())));
                        });
            }
        }
        after.replaceAll((identity, unread) -> edited(
                unread,
                unread.because(),
                unread.digest(),
                before.containsKey(identity) && before.get(identity).mayRoute()));
        after.replaceAll((identity, unread) -> unguarded(unread, old, objects));
        return new ClusterChange(
                name,
                base.map(each -> manifests(old, before)),
                manifests(objects, after),
                ref -> Stream.of(change, base.orElse(change))
                        .flatMap(side -> Stream.concat(
                                Stream.of(ref.toString(), ref.name())
                                        .flatMap(identity ->
                                                side.unreadInputs.getOrDefault(identity, Set.of()).stream()),
                                side.find(ref).stream()
                                        .flatMap(Deployed::lineage)
                                        .flatMap(
                                                each -> Stream.concat(Stream.of(each.file()), each.inputs().stream()))))
                        .distinct()
                        .map(tree::shown)
                        .toList(),
                severity);
    }

    /** A release whose routes cannot be seen counts as edited when a policy that names one of them goes or changes. */
    private static Unread unguarded(Unread unread, Map<Ref, Deployed> old, Map<Ref, Deployed> objects) {
        Ref release = unread.object();
        if (release == null || !unread.mayRoute()) {
            return unread;
        }
        Set<String> lost = guards(release, unread, old);
        lost.removeAll(guards(release, unread, objects));
        return lost.isEmpty()
                ? unread
                : edited(
                        unread,
                        "the change takes away " + lost.iterator().next() + ", and " + unread.because(),
                        JsonText.digest(List.of(unread.digest(), lost)),
                        true);
    }

    private static Set<String> guards(Ref release, Unread unread, Map<Ref, Deployed> objects) {
        Set<String> guards = new TreeSet<>();
        for (Deployed policy : objects.values()) {
            if (policy.ref().kind().name().matches("(Security|Auth\\w*)Policy")
                    && unread.reaches(policy.ref().namespace())) {
                try {
                    Stream.concat(
                                    policy.spec().get("targetRefs").items().stream(),
                                    Stream.of(policy.spec().get("targetRef")))
                            .filter(target -> target.get("name").text().contains(release.name()))
                            .map(target ->
                                    policy.named(target, target.get("group").text()))
                            .filter(target -> !objects.containsKey(target))
                            .forEach(target ->
                                    guards.add("a " + policy.ref().kind().name() + " of " + target));
                } catch (MalformedException reportedByTheChecks) {
                    continue;
                }
            }
        }
        return guards;
    }

    private static Unread edited(Unread unread, String because, String digest, boolean mayRoute) {
        return new Unread(
                unread.source(),
                unread.line(),
                unread.object(),
                because,
                digest,
                unread.namespace(),
                unread.mayRoute() || mayRoute);
    }

    /** One for each identity, in which only the parts that may route count as edits. */
    private static Map<String, Unread> merged(List<Unread> all) {
        Map<String, Unread> merged = new TreeMap<>();
        all.stream().collect(Collectors.groupingBy(Unread::identity)).forEach((identity, parts) -> {
            List<Unread> routing =
                    parts.stream().filter(Unread::mayRoute).sorted().toList();
            List<Unread> telling = routing.isEmpty() ? parts : routing;
            Unread first = telling.get(0);
            merged.put(
                    identity,
                    new Unread(
                            first.source(),
                            first.line(),
                            first.object(),
                            first.because(),
                            JsonText.digest(telling.stream()
                                    .map(Unread::digest)
                                    .distinct()
                                    .sorted()
                                    .toList()),
                            parts.stream().allMatch(part -> part.namespace().equals(first.namespace()))
                                    ? first.namespace()
                                    : "",
                            first.mayRoute()));
        });
        return merged;
    }

    private static Manifests manifests(Map<Ref, Deployed> objects, Map<String, Unread> unread) {
        return Manifests.of(objects.values().stream().map(Deployed::manifest).toList(), "default")
                .withUnread(unread.values());
    }
}
