package dev.serai.camel.routes;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Clusters;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Kind;
import dev.serai.resource.KnownKinds;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Kinds that files name and that nothing known defines. They may be mistyped, or their CRDs may be yet to come. */
public final class UnknownKinds {
    private UnknownKinds() {}

    /** @param misspelt whether it is surely a slip for a known kind */
    public record Unknown(RouteError where, boolean misspelt) {}

    static List<Unknown> in(Map<RouteFile, List<Kind>> catalogues, List<RunningFile> running, Clusters clusters) {
        List<Unknown> unknown = new ArrayList<>();
        Set<Kind> ofCatalogues = new HashSet<>();
        catalogues.forEach((file, kinds) -> {
            ofCatalogues.addAll(kinds);
            kinds.stream()
                    .filter(kind -> isUnknown(clusters, Access.HOME, kind))
                    .forEach(kind -> unknown.add(at(file, file.lineOf(kind, 0), kind)));
        });
        for (RunningFile each : running) {
            Set<Kind> told = new HashSet<>(ofCatalogues);
            for (RunningFile.Declaration declared : each.declarations()) {
                Kind kind = declared.access().scope().kind();
                if (isUnknown(clusters, declared.access().cluster(), kind) && told.add(kind)) {
                    unknown.add(at(each.file(), declared.line(), kind));
                }
            }
        }
        return unknown;
    }

    /** A watch of a misspelt kind shows as idle, but a webhook that hears nothing admits everything. */
    static void refuseMisspelt(ClusterEndpoint admit, Clusters clusters, RouteFile file, int line) {
        for (Kind kind : admit.admitted()) {
            if (KnownKinds.meant(kind).isPresent() && isUnknown(clusters, Access.HOME, kind)) {
                throw new LocatedFault(file.lineOf(kind, line), complaint(kind));
            }
        }
    }

    private static Unknown at(RouteFile file, int line, Kind kind) {
        return new Unknown(
                new RouteError(file.job(), file.source(), line, complaint(kind)),
                KnownKinds.meant(kind).isPresent());
    }

    private static String complaint(Kind kind) {
        return "the kind " + kind + " is not known; "
                + KnownKinds.meant(kind)
                        .map(meant -> "write " + meant)
                        .orElse("check its spelling and group, or install its CRD");
    }

    private static boolean isUnknown(Clusters clusters, String cluster, Kind kind) {
        try {
            return !cluster.equals(Access.MEMBER)
                    && KnownKinds.describe(kind).isEmpty()
                    && clusters.named(cluster).describe(kind).isEmpty();
        } catch (ClusterException e) {
            // Its cache reports that.
            return false;
        }
    }
}
