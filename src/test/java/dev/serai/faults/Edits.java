package dev.serai.faults;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.Kind;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** What users do, at random. The choices follow from the seed alone, never from what the clusters hold. */
final class Edits {
    private static final List<String> CONSTRAINTS = List.of("one", "two");
    private static final List<String> SHOPS = List.of("a", "b");
    private static final List<String> REMOVABLE =
            List.of("ContourDeployment", "GatewayTLSPolicy", "ReferenceGrant", "AuthPolicy");
    private static final List<String> SPECS = List.of(
            "parameters: {labels: [owner]}",
            "parameters: {labels: [team]}, enforcementAction: warn",
            "parameters: {rawJSON: '{\"limit\": 9007199254740993}'}, match: {namespaces: [shop]}",
            "enforcementAction: deny");

    private final Random random;
    private final Site site;
    private final Guard guard;
    private final Shop constraints;
    private final Set<String> removed = new TreeSet<>();
    private final Set<String> invalid = new HashSet<>();

    Edits(Random random, Rig rig) {
        this.random = random;
        this.site = rig.site;
        this.guard = rig.guard;
        this.constraints = rig.constraints;
    }

    void open() {
        SHOPS.forEach(namespace -> site.shop(namespace).open());
        CONSTRAINTS.forEach(name -> constraints.constraint(name, pick(site.types), pick(SPECS)));
    }

    Step next() {
        int roll = random.nextInt(20);
        if (roll < 8) {
            return constraint(pick(CONSTRAINTS), pick(site.types), pick(SPECS));
        }
        if (roll < 18) {
            return shop(site.shop(pick(SHOPS)), pick(SHOPS), random.nextBoolean());
        }
        if (roll < 19) {
            return crd(random.nextBoolean() ? pick(REMOVABLE) : pick(site.types));
        }
        boolean paused = random.nextInt(3) > 0;
        return new Step(paused ? "pause" : "unpause", () -> site.pause(paused));
    }

    /** Ends what makes Serai wait by design: a pause, and a missing CRD. */
    void restore() {
        List.copyOf(removed).forEach(kind -> crd(kind).action().run());
        site.pause(false);
    }

    /** False for a fact about a Constraint that was left invalid, since what it had in force before stays so. */
    boolean isSettledBySpecs(String fact) {
        return invalid.stream().noneMatch(name -> fact.matches("(target \\w+ |Constraint .*/)" + name));
    }

    private Step constraint(String name, String type, String spec) {
        String target = type + "." + Site.GATEKEEPER;
        return switch (random.nextInt(10)) {
            case 0, 1 -> new Step("delete constraint " + name, () -> delete(name));
            case 2 ->
                new Step("recreate constraint " + name + " as " + type, () -> {
                    delete(name);
                    write(name, type, spec);
                });
            case 3 ->
                new Step("disable constraint " + name, () -> {
                    guard.release(name, "");
                    write(name, type, "disabled: true");
                });
            case 4 ->
                new Step("break constraint " + name, () -> {
                    constraints.constraint(name, type, "parameters: {rawJSON: '{'}");
                    invalid.add(name);
                });
            case 5 -> new Step("delete target " + type + " " + name, () -> site.user.delete(target, "", name));
            case 6 ->
                ifThere(
                        "weaken target " + type + " " + name,
                        () -> site.user.patch(target, "", name, "spec: {match: {excludedNamespaces: [shop]}}"));
            default ->
                new Step("write constraint " + name + " as " + type + ", " + spec, () -> write(name, type, spec));
        };
    }

    private void write(String name, String type, String spec) {
        guard.release(name, type);
        invalid.remove(name);
        constraints.constraint(name, type, spec);
    }

    private void delete(String name) {
        guard.release(name, "");
        invalid.remove(name);
        site.home.delete("Constraint", Site.NAMESPACE, name);
    }

    private Step shop(Shop shop, String other, boolean coin) {
        String in = " in " + shop.namespace();
        String policy = pick(List.of("strict", "other"));
        int port = pick(List.of(443, 8443));
        return switch (random.nextInt(12)) {
            case 0 -> ifThere("make parameters valid=" + coin + in, () -> shop.deployment(coin ? "info" : "loud"));
            case 1 -> new Step("point class at " + other + in, () -> shop.gatewayClass(other));
            case 2 -> new Step("write gateway, 8443 valid=" + coin + in, () -> shop.gateway(coin));
            case 3 -> ifThere("grant to " + other + in, () -> shop.grant(other));
            case 4 -> new Step("point route at " + other + in, () -> shop.route(other));
            case 5 -> ifThere("write auth policy" + in, shop::authPolicy);
            case 6, 7, 8 ->
                ifThere(
                        "point policy " + policy + " at " + other + ":" + port + ", mTLS=" + coin + in,
                        () -> shop.policy(policy, other, port, coin));
            default -> deletion(shop, coin);
        };
    }

    private Step deletion(Shop shop, boolean reopen) {
        String kind = pick(Site.KINDS.subList(0, Site.KINDS.indexOf("Constraint")));
        String name = kind.equals("GatewayClass") ? shop.namespace() : "";
        return ifThere((reopen ? "recreate " : "delete ") + kind + " in " + shop.namespace(), () -> {
            site.home.delete(kind, shop.namespace(), name);
            if (reopen) {
                shop.open();
            }
        });
    }

    private Step crd(String kind) {
        boolean atHome = REMOVABLE.contains(kind);
        if (removed.remove(kind)) {
            return new Step("reinstall CRD " + kind, () -> {
                if (atHome) {
                    site.home.installCrds(kind);
                } else {
                    site.user.installConstraintCrd(kind);
                }
            });
        }
        removed.add(kind);
        return new Step("remove CRD " + kind, () -> {
            if (atHome) {
                guard.excuse(kind);
                site.home.removeCrd(kind);
            } else {
                awaitHeldCreates(kind);
                site.user.removeCrd(kind + "." + Site.GATEKEEPER);
            }
        });
    }

    // The server holds a create for 2 s while its CRD is under 5 s old, and stores it even if the CRD has gone by then.
    // No client can see or delete that object until the CRD is back.
    private void awaitHeldCreates(String type) {
        String crd = type.toLowerCase(Locale.ROOT) + "." + Site.GATEKEEPER;
        Instant established = Instant.parse(site.user
                .condition(Kind.CRD.toString(), "", crd, "Established")
                .get("lastTransitionTime")
                .text());
        Rig.eventually().until(() -> Instant.now().isAfter(established.plusSeconds(8)));
    }

    /** An edit that comes to nothing if its object or its CRD is gone. */
    private static Step ifThere(String text, Runnable edit) {
        return new Step(text, () -> {
            try {
                edit.run();
            } catch (ClusterException e) {
                // For a moment after a CRD has gone, the server still says this instead of 404.
                boolean justGone = e.getMessage().endsWith("while custom resource definition is terminating");
                if (e.code() != ClusterException.NOT_FOUND && !justGone) {
                    throw e;
                }
            }
        });
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
