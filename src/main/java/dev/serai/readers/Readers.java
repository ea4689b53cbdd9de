package dev.serai.readers;

import dev.serai.model.Model;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Rulebook;
import dev.serai.readers.core.CoreReader;
import dev.serai.readers.gatewayapi.GatewayApiReader;
import dev.serai.readers.ingress.IngressReader;
import dev.serai.readers.ingress.PlainController;
import dev.serai.readers.istio.IstioReader;
import dev.serai.readers.nginx.ConfigMapReader;
import dev.serai.readers.nginx.NginxController;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.readers.traefik.TraefikController;
import dev.serai.readers.traefik.TraefikReader;
import dev.serai.resource.Kind;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes the model of a snapshot, with a reader for each API. */
public record Readers(Rulebook rulebook, Set<Kind> policyKinds) {
    /** The kinds that an account need not be allowed to read. The answers then say what they cannot see. */
    public static final List<Kind> OPTIONAL = Stream.of(
                    IngressReader.KINDS, TraefikReader.KINDS, IstioReader.KINDS, CoreReader.PODS)
            .flatMap(List::stream)
            .toList();

    /** The kinds that are read whatever the catalogue says. */
    public static final List<Kind> KINDS = Stream.of(GatewayApiReader.KINDS, CoreReader.KINDS, OPTIONAL)
            .flatMap(List::stream)
            .toList();

    public static Readers of(Snapshot snapshot, Rulebook rulebook) {
        Set<Kind> policies = new HashSet<>(snapshot.labelled());
        // Only its schema marks such a kind as a policy, so no derived role has it.
        snapshot.unreadable().forEach((kind, failure) -> {
            if (failure.forbidden() && !kind.equals(Kind.CRD) && !kind.equals(Kind.CONFIG_MAP)) {
                policies.add(kind);
            }
        });
        KINDS.forEach(policies::remove);
        policies.addAll(rulebook.catalogue().kinds());
        return new Readers(rulebook, policies);
    }

    /** @param earlier of these, the first that such readers made lends what has not changed since */
    public Model read(Snapshot snapshot, Stream<Model> earlier) {
        PolicyReader own = new PolicyReader(rulebook, policyKinds);
        return earlier.filter(model -> model.reader(PolicyReader.class).equals(own))
                .findFirst()
                .map(model -> model.with(snapshot))
                .orElseGet(() -> read(snapshot));
    }

    /** The kinds that could not be read, and without which an answer may be wrong unawares. */
    public static List<Kind> unread(Model model) {
        return model.unreadable().stream()
                .filter(kind -> !kind.equals(Kind.CONFIG_MAP)
                        && !CoreReader.PODS.contains(kind)
                        && !PolicyReader.suspected(model).contains(kind))
                .sorted()
                .toList();
    }

    public Model read(Snapshot snapshot) {
        return Model.empty(List.of(
                        new PolicyReader(rulebook, policyKinds),
                        new GatewayApiReader(rulebook.catalogue()),
                        new IngressReader(
                                List.of(new NginxController(), new TraefikController(), new PlainController())),
                        new ConfigMapReader(),
                        new TraefikReader(),
                        new IstioReader(),
                        new CoreReader(rulebook.catalogue())))
                .with(snapshot);
    }

    /** A watch's snapshot, in which each kind that the watch does not read is unknown, and not empty. */
    public static Snapshot withUnread(Snapshot snapshot, Catalogue catalogue) {
        Map<Kind, UnreadableException> unreadable = new TreeMap<>(snapshot.unreadable());
        Stream.concat(KINDS.stream(), catalogue.kinds().stream())
                .filter(kind -> !snapshot.objects().containsKey(kind))
                .forEach(kind -> unreadable.putIfAbsent(
                        kind, new UnreadableException("the topology's route does not read " + kind, true)));
        return new Snapshot(
                snapshot.objects(), unreadable, snapshot.labelled(), snapshot.firstListed(), snapshot.changes());
    }
}
