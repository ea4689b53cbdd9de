package dev.serai.checks.migration;

import dev.serai.model.Hostnames;
import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.model.Scheme;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.GatewayComparison;
import dev.serai.traffic.Router;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of the requests of one way in, if they are sent to another.
 *
 * @param causes the certain ones first; each has one mismatch for each route and field
 * @param hosts each that the old side serves; {@code *} stands for all the others
 */
public record Migration(
        Ref from, Ref to, Map<Mismatch.Cause, List<Mismatch>> causes, Map<String, Result> hosts, List<String> notes) {
    private static final int MOST_CAVEATS = 10;

    /** From the best to the worst. */
    public enum Result {
        EQUAL,
        UNJUDGED,
        DIFFERS
    }

    /**
     * @param whole whether the objects are all there are, and not files that may leave a Service out
     * @param asked hosts or wildcards; none for all
     * @throws CannotRunException if a side is not there, or the old one serves nothing
     */
    public static Migration of(Model objects, boolean whole, String from, String to, List<String> asked) {
        Model model = whole ? objects : objects.presuming(objects);
        List<Router> old = WaysIn.find(model, from);
        Router next = WaysIn.find(model, to).get(0);
        Ref ref = old.get(0).gateway().ref();
        if (ref.equals(next.gateway().ref())) {
            throw new CannotRunException("Both sides are " + ref + "; give two ways in.");
        }
        Tally tally = new Tally();
        old.forEach(router -> new GatewayComparison(model, router, next)
                .sweep(asked.stream().map(Hostnames::normal).toList(), host -> tally.judge(router, host)));
        if (tally.hosts.isEmpty()) {
            throw new CannotRunException(
                    Text.line(ref + " serves no request" + (asked.isEmpty() ? "" : " for " + String.join(" or ", asked))
                            + ", so there is nothing to compare; `serai exposure` shows what it has."));
        }
        Map<Mismatch.Cause, List<Mismatch>> causes = new LinkedHashMap<>();
        tally.found.values().stream()
                .sorted(Comparator.comparing(mismatch -> !mismatch.certain()))
                .forEach(mismatch -> causes.computeIfAbsent(mismatch.cause(), same -> new ArrayList<>())
                        .add(mismatch));
        List<String> notes = new ArrayList<>(model.blindSpots());
        notes.addAll(old.get(0).gateway().notes().values());
        Optional.ofNullable(tally.opened)
                .ifPresent(request ->
                        notes.add("the new side also serves requests that the old one does not, such as " + request));
        notes.addAll(tally.caveats);
        if (!old.get(0)
                .gateway()
                .profile()
                .normalises()
                .equals(next.gateway().profile().normalises())) {
            notes.add("the two normalise paths differently, so one with //, /../ or an escape may fare otherwise");
        }
        notes.add("not compared: headers, CORS, timeouts, and the settings within a protection, such as its addresses");
        return new Migration(ref, next.gateway().ref(), causes, tally.hosts, notes);
    }

    private static final class Tally {
        private final Map<List<Object>, Mismatch> found = new LinkedHashMap<>();
        private final Map<String, Result> hosts = new TreeMap<>();
        private final Set<String> caveats = new LinkedHashSet<>();
        private @Nullable Request opened;

        private void judge(Router from, GatewayComparison.HostPairs host) {
            boolean incomplete = !host.complete();
            for (GatewayComparison.Pair pair : host.pairs()) {
                Delivery old = pair.before();
                Delivery now = pair.after();
                if (!counts(from, old)) {
                    opened = opened == null && old.winner() == null && now != null && now.isServed()
                            ? old.request()
                            : opened;
                    continue;
                }
                old.protections().caveats().stream()
                        .filter(caveat -> caveats.size() < MOST_CAVEATS && !isOfOneRoute(caveat, old))
                        .forEach(caveats::add);
                List<Mismatch> mismatches = new ArrayList<>(Mismatches.of(old, now));
                if (incomplete) {
                    mismatches.add(new Mismatch(
                            "The matches are too intricate to try them all",
                            false,
                            old.rule().source(),
                            "simplify them, or try the requests that matter",
                            old,
                            now));
                    incomplete = false;
                }
                Result result = Result.EQUAL;
                for (Mismatch mismatch : mismatches) {
                    found.putIfAbsent(List.of(mismatch.cause(), old.rule().route(), mismatch.source()), mismatch);
                    result = worse(result, mismatch.certain() ? Result.DIFFERS : Result.UNJUDGED);
                }
                hosts.merge(host.hostname().isEmpty() ? "*" : host.hostname(), result, Tally::worse);
            }
            if (incomplete) {
                hosts.merge(host.hostname().isEmpty() ? "*" : host.hostname(), Result.UNJUDGED, Tally::worse);
            }
        }

        private static boolean isOfOneRoute(String caveat, Delivery old) {
            return old.way().defence().doubts().stream()
                    .anyMatch(doubt -> doubt.why().equals(caveat));
        }

        private static Result worse(Result one, Result other) {
            return one.compareTo(other) > 0 ? one : other;
        }

        /** Left out are errors, HTTPS to a host without a certificate, and a redirect to HTTPS that ends in a 404. */
        private static boolean counts(Router from, Delivery old) {
            Candidate winner = old.winner();
            if (winner == null
                    || old.denial().isPresent()
                    || old.request().port().scheme() == Scheme.HTTPS
                            && winner.route().uncertified()) {
                return false;
            }
            return old.redirected()
                    .map(next -> !next.host().equals(old.request().host())
                            || !next.path().equals(old.path())
                            || from.deliver(next)
                                    .filter(then -> then.winner() == null)
                                    .isEmpty())
                    .orElse(old.isServed());
        }
    }

    public boolean isProved() {
        return hosts.values().stream().allMatch(Result.EQUAL::equals);
    }

    public List<String> hosts(Result wanted) {
        return hosts.entrySet().stream()
                .filter(host -> host.getValue() == wanted)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("from", from.locator());
        json.put("to", to.locator());
        json.put(
                "differences",
                causes.entrySet().stream()
                        .map(group -> {
                            Map<String, Object> cause = new LinkedHashMap<>();
                            cause.put("cause", group.getKey().what());
                            cause.put("certain", group.getKey().certain());
                            cause.put("advice", group.getKey().advice());
                            cause.put(
                                    "witnesses",
                                    group.getValue().stream()
                                            .map(Mismatch::toJson)
                                            .toList());
                            return cause;
                        })
                        .toList());
        json.put(
                "hosts",
                new TreeMap<>(Map.of(
                        "equal",
                        hosts(Result.EQUAL),
                        "differ",
                        hosts(Result.DIFFERS),
                        "unjudged",
                        hosts(Result.UNJUDGED))));
        json.put("notes", notes);
        return json;
    }
}
