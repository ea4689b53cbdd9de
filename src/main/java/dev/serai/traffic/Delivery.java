package dev.serai.traffic;

import dev.serai.model.Backend;
import dev.serai.model.Denial;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Rule;
import dev.serai.model.Scheme;
import dev.serai.model.State;
import dev.serai.model.TextMatch;
import dev.serai.model.UrlChange;
import dev.serai.model.Verdict;
import dev.serai.model.Way;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one gateway does with one request, and what guards it there.
 *
 * @param path as the gateway matches it, once it is normalised
 * @param winner null if no rule takes it
 * @param rivals the others that the gateway may take instead, where its profile cannot decide
 * @param misdirected whether its Host header belongs to another listener than its SNI chose
 */
public record Delivery(
        Request request,
        String path,
        @Nullable Candidate winner,
        List<Candidate> rivals,
        boolean misdirected,
        Way way,
        Protections protections,
        Profile profile) {
    Delivery asMisdirected() {
        return new Delivery(request, path, null, List.of(), true, way, protections, profile);
    }

    public Listener listener() {
        return way.listener();
    }

    public Ref gateway() {
        return listener().gateway();
    }

    /** Of one that a rule takes. */
    public Rule rule() {
        return Objects.requireNonNull(way.rule());
    }

    public Outcome outcome() {
        if (winner == null) {
            return misdirected ? Outcome.ERROR : Outcome.NOT_FOUND;
        }
        if (rule().redirect() != null) {
            return Outcome.REDIRECT;
        }
        return backends().isEmpty() ? Outcome.ERROR : Outcome.FORWARD;
    }

    public boolean isForwarded() {
        return outcome() == Outcome.FORWARD;
    }

    /** Whether a backend gets the request from some client. */
    public boolean isServed() {
        return isForwarded() && !protections.refused();
    }

    /** How a policy answers in the rule's place, whoever sends the request. */
    public Optional<Denial> denial() {
        return Optional.ofNullable(winner).map(won -> protections.denial());
    }

    /** The gateway's own. Empty if a backend answers, or the listener sees only connections. */
    public Optional<Integer> status() {
        if (!listener().isHttp()) {
            return Optional.empty();
        }
        return switch (outcome()) {
            case FORWARD -> Optional.empty();
            case REDIRECT -> Optional.ofNullable(rule().redirect()).map(UrlChange::status);
            case ERROR -> Optional.of(misdirected ? 421 : 500);
            case NOT_FOUND -> Optional.of(404);
        };
    }

    /** The request that a client sends next. */
    public Optional<Request> redirected() {
        return Optional.ofNullable(winner)
                .flatMap(won -> Optional.ofNullable(won.rule().redirect())
                        .map(redirect -> redirect.follow(request.with(RequestField.PATH, path), won.written())));
    }

    /** Whether it is only sent on to the same URL in HTTPS. */
    public boolean isOnlySecured() {
        return redirected()
                .filter(next -> next.port().scheme() == Scheme.HTTPS
                        && next.host().equals(request.host())
                        && next.path().equals(path))
                .isPresent();
    }

    public Optional<String> location() {
        return redirected().map(Request::url);
    }

    /** Each backend's part of the requests. None for a redirect. */
    public List<Share> shares() {
        if (winner == null || rule().redirect() != null) {
            return List.of();
        }
        double total = rule().backends().stream()
                .mapToDouble(backend -> Math.max(0, backend.weight()))
                .sum();
        List<Share> shares = new ArrayList<>(1);
        for (Way.Leg leg : way.legs()) {
            Backend backend = leg.backend();
            if (backend != null) {
                shares.add(new Share(
                        backend,
                        backend.weight() <= 0 ? 0 : 100.0 * backend.weight() / total,
                        mirrorFails() ? "the gateway does not support the rule's mirror" : leg.fault(),
                        leg.excused() && !mirrorFails()));
            }
        }
        return shares;
    }

    private boolean mirrorFails() {
        return !rule().mirrors().isEmpty() && profile.has(Profile.Quirk.MIRRORS_FAIL);
    }

    /** The backends that get some of these requests. */
    public List<Backend> backends() {
        List<Backend> served = new ArrayList<>(1);
        if (winner != null && rule().redirect() == null && !mirrorFails()) {
            for (Way.Leg leg : way.legs()) {
                if (leg.isServed()) {
                    served.add(Objects.requireNonNull(leg.backend()));
                }
            }
        }
        return served;
    }

    public boolean reaches(Ref backend) {
        return backends().stream().anyMatch(own -> own.object().equals(backend));
    }

    /** The Host header that a backend sees. */
    public String forwardedHost(Backend backend) {
        return rewrites(backend)
                .map(UrlChange::hostname)
                .filter(hostname -> !hostname.isEmpty())
                .findFirst()
                .orElse(request.authority());
    }

    /** The path that a backend sees. */
    public String forwardedPath(Backend backend) {
        return pathRewrite(backend)
                .map(this::rewritten)
                .orElse(profile.has(Profile.Quirk.FORWARDS_AS_SENT) ? request.path() : path);
    }

    private String rewritten(UrlChange rewrite) {
        Match written = Objects.requireNonNull(winner).written();
        String plain = rewrite.path(path, written);
        if (!profile.has(Profile.Quirk.REWRITES_TEXT)
                || rewrite.prefix() == null && (!plain.startsWith("/%2F") || plain.equals(path))) {
            return plain;
        }
        String decoded = Matching.normalised(path, Set.of(Profile.Normalising.ESCAPED_SLASHES));
        return Matching.normalised(
                rewrite.path(decoded, written.writtenLength() > path.length() ? Match.ALL : written),
                profile.normalises());
    }

    /** This request with another path, so that its rule may hand the backend that one. Empty if the rule cannot. */
    public Optional<Request> leadingTo(Backend backend, String seen) {
        Candidate won = Objects.requireNonNull(winner);
        return pathRewrite(backend)
                .map(rewrite -> rewrite.origin(seen, won.written())
                        .map(asked -> asked.type() == TextMatch.Type.EXACT ? asked.value() : path))
                .orElse(Optional.of(seen))
                .filter(asked -> won.match().path().matches(asked)
                        || won.written().path().matches(asked))
                .map(asked -> request.with(RequestField.PATH, asked));
    }

    private Optional<UrlChange> pathRewrite(Backend backend) {
        return backend.rewrite() == null && rule().rewrite() == null
                ? Optional.empty()
                : rewrites(backend).filter(UrlChange::changesPath).findFirst();
    }

    private Stream<UrlChange> rewrites(Backend backend) {
        return Stream.concat(Stream.ofNullable(backend.rewrite()), Stream.ofNullable(rule().rewrite()));
    }

    public Verdict verdict(Protection protection) {
        return protections.get(protection);
    }

    /** As {@link #verdict}, but without the doubt that an absent Gateway casts on everything behind it. */
    public Verdict declared(Protection protection) {
        return declared(verdict(protection));
    }

    public Verdict declared(Verdict verdict) {
        return verdict.state() == State.UNKNOWN && verdict.from().equals(List.of(gateway())) ? Verdict.OFF : verdict;
    }

    /** Such as {@code 404}, or {@code Service shop/cart:8080}. */
    public String result() {
        return denial().map(denial -> String.valueOf(denial.status())).orElseGet(() -> switch (outcome()) {
            case FORWARD ->
                shares().stream()
                        .filter(Share::isServed)
                        .map(share -> (share.percent() < 100 ? share.shown() + " " : "") + share.backend())
                        .sorted()
                        .collect(Collectors.joining(" and "));
            case REDIRECT -> "a redirect to " + location().orElseThrow();
            default -> status().map(String::valueOf).orElse("a closed connection");
        });
    }
}
