package dev.serai.tlspolicy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grant;
import dev.serai.gatewayapi.Grants;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides from the policies' specs, never from their stored status, so the answer does not depend on history.
 *
 * @param requireGrant whether a policy needs a ReferenceGrant to reach a Gateway in another namespace
 * @param fromManifests whether listeners that no controller has reported on are valid
 */
public record TlsRules(boolean requireGrant, boolean fromManifests) {
    /**
     * The effective mTLS of each Gateway that exists and that a policy names.
     *
     * @throws dev.serai.resource.UnreadableException if policies, Gateways or ReferenceGrants could not be read
     */
    public Map<Ref, GatewayTls> effective(Snapshot snapshot) {
        Map<Ref, List<Json>> policies = new HashMap<>();
        for (Resource resource : snapshot.list(TlsPolicy.KIND)) {
            Json policy = resource.json();
            liveTarget(policy)
                    .ifPresent(target -> policies.computeIfAbsent(target, any -> new ArrayList<>())
                            .add(policy));
        }
        Map<String, List<Json>> grants = snapshot.list(GatewayApi.REFERENCE_GRANT).stream()
                .collect(Collectors.groupingBy(
                        grant -> grant.ref().namespace(), Collectors.mapping(Resource::json, Collectors.toList())));
        Map<Ref, GatewayTls> effective = new TreeMap<>();
        for (Resource gateway : snapshot.list(GatewayApi.GATEWAY)) {
            Ref ref = gateway.ref();
            List<Json> group = policies.get(ref);
            if (group != null) {
                List<Json> local = grants.getOrDefault(ref.namespace(), List.of());
                effective.put(
                        ref,
                        readable(gateway.json(), json -> judge(ref, json, group, local))
                                .orElseGet(() -> new GatewayTls(Map.of(), Map.of(), Set.of(ref))));
            }
        }
        return effective;
    }

    /**
     * @param gateway the one that the policy names; absent if there is none
     * @param others any policies, among them all that name that Gateway
     * @param grants those in the Gateway's namespace
     * @throws MalformedException if the policy or its Gateway is
     */
    Condition verdict(Json policy, Json gateway, List<Json> others, List<Json> grants) {
        Ref target = TlsPolicy.target(policy);
        if (!target.kind().equals(GatewayApi.GATEWAY)) {
            return Verdicts.notAGateway(target);
        }
        Ref ref = TlsPolicy.of(policy).ref();
        Stream<Json> rivals = others.stream()
                .filter(other -> !Ref.of(other).equals(ref) && liveTarget(other).equals(Optional.of(target)));
        List<Json> group = Stream.concat(Stream.of(policy), rivals).toList();
        try {
            return Objects.requireNonNull(
                    judge(target, gateway, group, grants).verdicts().get(ref));
        } catch (MalformedException e) {
            throw e.in(target);
        }
    }

    private GatewayTls judge(Ref target, Json gateway, List<Json> group, List<Json> grantObjects) {
        Set<Ref> malformed = new TreeSet<>();
        Set<Ref> malformedGrants = new TreeSet<>();
        List<TlsPolicy> policies = readAll(group, TlsPolicy::of, malformed);
        policies.sort(Comparator.comparing(TlsPolicy::seniority));
        Grants grants = new Grants(readAll(grantObjects, Grant::of, malformedGrants));
        PortConflicts conflicts = new PortConflicts(validListeners(gateway));
        Map<Ref, Condition> verdicts = new LinkedHashMap<>();
        for (TlsPolicy policy : policies) {
            if (requireGrant && !grants.permits(policy.ref(), target)) {
                malformed.addAll(malformedGrants);
                verdicts.put(policy.ref(), Verdicts.noAccess(policy.ref(), target, grantObjects.isEmpty()));
            } else {
                verdicts.put(
                        policy.ref(),
                        gateway.exists() ? conflicts.hear(policy, malformed) : Verdicts.targetNotFound(target));
            }
        }
        return new GatewayTls(verdicts, conflicts.settings(), malformed);
    }

    // Programmed is not asked for: a rollout drops it for a while, and must not change a verdict.
    private List<ListenerSpec> validListeners(Json gateway) {
        List<ListenerSpec> listeners = ListenerSpec.allOf(gateway);
        if (fromManifests && gateway.get("status").fields().isEmpty()) {
            return listeners;
        }
        Map<String, Boolean> accepted = new HashMap<>();
        long observed = 0;
        for (Json status : gateway.get("status", "listeners").items()) {
            List<Json> conditions = status.get("conditions").items();
            accepted.merge(
                    status.get("name").text(), conditions.stream().anyMatch(TlsRules::isAccepted), Boolean::logicalOr);
            for (Json condition : conditions) {
                observed =
                        Math.max(observed, condition.get("observedGeneration").integer(0));
            }
        }
        // No controller will ever report on a listener that a manifest has added since.
        boolean unseen =
                fromManifests && observed > 0 && observed < Metadata.of(gateway).generation();
        return listeners.stream()
                .filter(listener -> accepted.getOrDefault(listener.name(), unseen))
                .toList();
    }

    private static boolean isAccepted(Json condition) {
        return condition.get("type").text().equals("Accepted")
                && condition.get("status").text().equals("True");
    }

    /** Empty for a policy that is being deleted, or whose {@code targetRef} is malformed. */
    private static Optional<Ref> liveTarget(Json policy) {
        return Metadata.of(policy).terminating() ? Optional.empty() : readable(policy, TlsPolicy::target);
    }

    private static <T> List<T> readAll(List<Json> objects, Function<Json, T> reader, Set<Ref> malformed) {
        List<T> read = new ArrayList<>();
        for (Json object : objects) {
            readable(object, reader).ifPresentOrElse(read::add, () -> malformed.add(Ref.of(object)));
        }
        return read;
    }

    /** Empty if the object is malformed. */
    static <S, T> Optional<T> readable(S object, Function<S, T> reader) {
        try {
            return Optional.of(reader.apply(object));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }
}
