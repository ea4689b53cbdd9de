package dev.serai.console;

import dev.serai.camel.Access;
import dev.serai.camel.Clusters;
import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RunningFile;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Redaction;
import dev.serai.resource.Spelling;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;

/** The kinds that keep a route from its work. It goes by the caches, so that looking at it costs the cluster nothing. */
final class KindWarnings {
    private static final int SLIPS = 2;

    private final Map<Access, Cache.State> states = new HashMap<>();

    /**
     * @param route empty in a catalogue file
     * @param unknown whether nothing defines the kind, so that it may be mistyped
     */
    record Warning(String route, String source, int line, String cause, boolean unknown) {}

    KindWarnings(Clusters clusters) {
        for (Followed each : clusters.followed()) {
            states.put(
                    new Access(each.cluster(), each.cache().scope()),
                    each.cache().state());
        }
    }

    List<Warning> of(RunningFile running) {
        return running.declarations().stream()
                .flatMap(each ->
                        warning(each.route().getRouteId(), running.file(), each.finder(), each.access(), each.watched())
                                .stream())
                .distinct()
                .toList();
    }

    List<Warning> of(RouteFile catalogue, List<Kind> kinds) {
        return kinds.stream()
                .flatMap(kind -> warning(
                        "", catalogue, () -> catalogue.lineOf(kind, 0), new Access(Access.HOME, Scope.all(kind)), false)
                        .stream())
                .toList();
    }

    private Optional<Warning> warning(String route, RouteFile file, IntSupplier line, Access access, boolean watched) {
        Cache.State state = states.get(access);
        if (state == null) {
            return Optional.empty();
        }
        Kind kind = access.scope().kind();
        boolean unknown =
                state.phase() == Cache.Phase.ABSENT && KnownKinds.describe(kind).isEmpty();
        String idle = watched ? ", so this route gets no messages" : "";
        String cause = switch (state.phase()) {
            case FORBIDDEN, FAILING ->
                kind + " cannot be read: " + Redaction.text(state.detail()).replaceFirst("\\.$", "");
            case ABSENT ->
                unknown
                        ? "the kind " + kind + " is not known" + idle + "; " + remedy(kind)
                        : watched ? kind + " is not installed" + idle : "";
            case STARTING, LISTED -> "";
        };
        return cause.isEmpty()
                ? Optional.empty()
                : Optional.of(new Warning(route, file.source(), line.getAsInt(), cause, unknown));
    }

    private static String remedy(Kind kind) {
        return KnownKinds.all().stream()
                .map(KindInfo::kind)
                .filter(known -> Spelling.distance(known.name(), kind.name())
                        <= Math.min(SLIPS, kind.name().length() / 3))
                .min(Comparator.comparingInt(known -> Spelling.distance(known.toString(), kind.toString())))
                .map(known -> "write " + known + " if you mean that, or install its CRD")
                .orElse("check its spelling and group, or install its CRD");
    }
}
