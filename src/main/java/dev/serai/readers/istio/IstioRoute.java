package dev.serai.readers.istio;

import dev.serai.model.Backend;
import dev.serai.model.Origin;
import dev.serai.model.PathEdit;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import dev.serai.model.UrlChange;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.RuleDraft;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a VirtualService's {@code http}, {@code tls} or {@code tcp}.
 *
 * @param protocol of the listeners that it is for
 * @param serverNames the SNI that a {@code tls} route asks for
 * @param answer the status of a direct response; 0 for none
 */
record IstioRoute(
        Rule rule,
        String protocol,
        List<MatchEntry> entries,
        List<String> serverNames,
        Json rewrite,
        @Nullable Ref delegate,
        int answer) {
    private static final Kind SERVICE_ENTRY = Kind.parse("ServiceEntry.networking.istio.io");
    private static final Pattern IN_CLUSTER = Pattern.compile("([^.]+)(?:\\.([^.]+)\\.svc(?:\\..*)?)?");

    static IstioRoute of(Ref owner, Json route, String protocol, RuleDraft rule, Numbers numbers) {
        List<MatchEntry> entries = MatchEntry.allOf(route, owner.namespace());
        List<Json> targets = route.get("route").items();
        List<Backend> backends = new ArrayList<>(1);
        for (Json target : targets) {
            Json destination = target.get("destination");
            backends.add(backend(
                    owner, destination, targets.size() == 1 ? 1 : numbers.of(target.get("weight"), 0), numbers));
            if (destination.get("subset").exists()) {
                rule.unmodelled(
                        FieldRef.of(owner, destination),
                        "only the pods of the subset "
                                + destination.get("subset").text() + " get these requests");
            }
        }
        rule.to(backends)
                .matching(entries.stream().map(MatchEntry::match).toList())
                .mirroring(Stream.concat(
                                Stream.of(route.get("mirror")),
                                route.get("mirrors").items().stream().map(mirror -> mirror.get("destination")))
                        .filter(Json::exists)
                        .map(mirror -> backend(owner, mirror, 1, numbers))
                        .toList());
        Json redirect = route.get("redirect");
        if (redirect.exists()) {
            rule.redirecting(new UrlChange(
                    redirect.get("scheme").text(),
                    redirect.get("authority").text(),
                    numbers.of(redirect.get("port"), 0),
                    redirect.get("uri").exists() ? redirect.get("uri").text() : null,
                    null,
                    numbers.of(redirect.get("redirectCode"), 301),
                    List.of()));
        }
        if (route.get("fault", "abort").exists()) {
            rule.unmodelled(FieldRef.of(owner, route.get("fault")), "some of these requests are aborted on purpose");
        }
        if (rule.rule().matches().stream().anyMatch(match -> match.path().type() == TextMatch.Type.STARTS)) {
            rule.because(
                    new Origin(
                            Origin.Aspect.MATCH,
                            FieldRef.of(owner, route.get("match")),
                            "Istio takes the first route that matches, and compares a prefix by characters; match the RegularExpression PATH.* instead"));
        }
        Json delegate = route.get("delegate");
        IstioRoute read = new IstioRoute(
                (protocol.equals("HTTP") ? rule : rule.ofConnections()).rule(),
                protocol,
                entries,
                route.get("match").items().stream()
                        .flatMap(match -> match.get("sniHosts").texts().stream())
                        .map(IstioReader::hostname)
                        .toList(),
                Json.of(route.get("rewrite").copy()),
                delegate.exists()
                        ? new Ref(
                                owner.kind(),
                                delegate.get("namespace").text(owner.namespace()),
                                delegate.get("name").text())
                        : null,
                numbers.of(route.get("directResponse", "status"), 0));
        // A field of the wrong type must show when the object is read.
        read.rewritten(RuleDraft.of(read.rule), entries);
        return read;
    }

    private static Backend backend(Ref owner, Json destination, int weight, Numbers numbers) {
        String host = destination.get("host").text();
        Matcher name = IN_CLUSTER.matcher(host);
        return new Backend(
                name.matches()
                        ? new Ref(Kind.SERVICE, Objects.toString(name.group(2), owner.namespace()), name.group(1))
                        : new Ref(SERVICE_ENTRY, "", host),
                numbers.of(destination.get("port", "number"), 0),
                weight,
                List.of(),
                null,
                destination.path().intern());
    }

    /** A delegate's route in the place of its parent. Empty if one of its matches is inside none of the parent's. */
    Optional<IstioRoute> under(IstioRoute parent) {
        List<List<MatchEntry>> merged = entries.stream()
                .map(own -> parent.entries.stream()
                        .flatMap(theirs -> own.under(theirs).stream())
                        .toList())
                .toList();
        return delegate != null || merged.contains(List.of())
                ? Optional.empty()
                : Optional.of(new IstioRoute(
                        rule,
                        protocol,
                        merged.stream().flatMap(List::stream).toList(),
                        serverNames,
                        rewrite.exists() ? rewrite : parent.rewrite,
                        null,
                        answer));
    }

    /** @param used those of its entries that apply */
    RuleDraft rewritten(RuleDraft draft, List<MatchEntry> used) {
        if (!rewrite.exists() || rule.redirect() != null) {
            return draft;
        }
        Json pattern = rewrite.get("uriRegexRewrite");
        String uri = rewrite.get("uri").text();
        Optional<PathEdit> edit;
        if (pattern.exists()) {
            edit = PathEdit.Substitution.of(
                    pattern.get("match").text(), pattern.get("rewrite").text().replaceAll("\\\\(\\d)", "\\$$1"));
        } else if (used.stream().allMatch(entry -> entry.match().path().type() != TextMatch.Type.REGEX)) {
            edit = Optional.of(new PathEdit.Start(
                    used.stream()
                            .map(entry ->
                                    entry.uri() == null ? "/" : entry.uri().value())
                            .toList(),
                    uri));
        } else {
            edit = PathEdit.Substitution.of(
                    used.stream().map(MatchEntry::replaced).collect(Collectors.joining("|", "^(?:", ")")), uri);
        }
        FieldRef field = rule.source().child("rewrite");
        boolean ofPath = pattern.exists() || !uri.isEmpty();
        return (ofPath && edit.isEmpty()
                        ? draft.unmodelled(field, "the path that the rewrite makes is not known")
                        : draft)
                .rewriting(new UrlChange(
                        "",
                        rewrite.get("authority").text(),
                        0,
                        null,
                        null,
                        0,
                        edit.filter(any -> ofPath).stream().toList()))
                .because(
                        new Origin(
                                Origin.Aspect.REWRITE,
                                field,
                                "Istio swaps the matched characters for the uri, slashes and all; add a URLRewrite that does the same"));
    }
}
