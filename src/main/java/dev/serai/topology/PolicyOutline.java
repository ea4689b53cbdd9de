package dev.serai.topology;

import dev.serai.gatewayapi.ParentRef;
import dev.serai.policy.Entry;
import dev.serai.policy.Policy;
import dev.serai.resource.Json;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Set;

/** A policy, a filter or an extension: any object that the catalogue describes, or whose kind is known to be a policy. */
record PolicyOutline(Resource source, Node node, Policy policy) implements Outline {
    private static final Set<String> VERDICTS = Set.of("Accepted", "Enforced");

    static PolicyOutline of(Resource source, Node node, Json object, Entry entry) {
        List<Policy.Rejection> rejections = Report.of(object, source.ref()).stream()
                .filter(report ->
                        !report.stale() && VERDICTS.contains(report.type()) && report.says(report.type(), false))
                .map(report -> new Policy.Rejection(
                        report.about().map(ParentRef::parent).orElse(null), report.reason(), report.headline()))
                .toList();
        return new PolicyOutline(source, node, Policy.of(entry, object, rejections));
    }

    Entry entry() {
        return policy.entry();
    }
}
