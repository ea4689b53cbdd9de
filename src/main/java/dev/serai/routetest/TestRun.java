package dev.serai.routetest;

import dev.serai.camel.trace.PassRecord;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.review.OfflineRun;
import dev.serai.review.Settled;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The steps of one test file, on a cluster in memory of their own. */
final class TestRun {
    private final TestFile test;
    private final OfflineRun offline;
    private final Map<String, PassRecord> passes = new ConcurrentHashMap<>();
    private final Map<Kind, KindInfo> kinds = new HashMap<>();
    private Manifests applied = Manifests.NONE;
    private List<Resource> objects = List.of();

    TestRun(TestFile test, OfflineRun offline) {
        this.test = test;
        this.offline = offline;
        KnownKinds.all().forEach(info -> kinds.put(info.kind(), info));
        offline.traces().watch(pass -> passes.put(pass.route() + " " + pass.object(), pass));
    }

    /** @throws CannotRunException if the step cannot be taken, or cannot be judged */
    List<Unmet> take(TestFile.Step step) throws InterruptedException {
        passes.clear();
        offline.actAs(step.user());
        Set<Ref> deleted = delete(step);
        Manifests added = read(step);
        Settled outcome = offline.settle(
                        applied.only(ref -> !deleted.contains(ref)).with(added), Set.of())
                .wellFormed();

        // As after kubectl, what was denied is not tried again.
        Set<Ref> denied = outcome.allFindings().stream()
                .filter(finding -> finding.is(Reason.AdmissionDenied))
                .map(Finding::object)
                .collect(Collectors.toSet());
        applied = applied.only(ref -> !deleted.contains(ref) || denied.contains(ref))
                .with(added.only(ref -> !denied.contains(ref)));
        objects = outcome.objects();
        objects.stream()
                .map(object -> object.ref().kind())
                .distinct()
                .forEach(kind -> offline.describe(kind).ifPresent(info -> kinds.put(kind, info)));
        List<PassRecord> inOrder = passes.values().stream()
                .sorted(Comparator.comparingLong(PassRecord::id))
                .toList();
        return step.expectations()
                .misses(step.source(), new Observation(outcome, offline.sends(), inOrder, List.copyOf(kinds.values())));
    }

    private Set<Ref> delete(TestFile.Step step) {
        Set<Ref> deleted = new HashSet<>();
        for (ObjectName name : step.delete()) {
            Resource object = objects.stream()
                    .filter(each -> name.names(each.ref()))
                    .findFirst()
                    .orElseThrow(() -> step.source().refuse("there is no " + name + " to delete"));
            if (deleted.add(object.ref()) && applied.find(object.ref()).isEmpty()) {
                offline.remove(object);
            }
        }
        return deleted;
    }

    private Manifests read(TestFile.Step step) {
        Manifests all = Manifests.NONE;
        for (Json part : step.apply()) {
            Manifests more = test.file().manifests(part, kind -> Optional.ofNullable(kinds.get(kind)));
            if (more.all().isEmpty()) {
                throw test.file().source(part.path()).refuse("there is no Kubernetes object in this");
            }
            more.all().stream()
                    .filter(manifest -> manifest.ref().kind().equals(Kind.CRD))
                    .flatMap(crd -> KindInfo.of(crd.json()).stream())
                    .forEach(info -> kinds.put(info.kind(), info));
            all = all.with(more);
        }
        return all;
    }
}
