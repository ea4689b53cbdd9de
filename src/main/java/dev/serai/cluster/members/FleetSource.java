package dev.serai.cluster.members;

import dev.serai.cluster.Scope;
import dev.serai.cluster.members.MemberStanding.Held;
import dev.serai.cluster.members.MemberStanding.State;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/** A way in which a hub lists clusters. An entry is the Secret or Cluster that stands for one. */
public enum FleetSource {
    ARGOCD {
        @Override
        List<Scope> scopes(FleetSettings settings) {
            return List.of(secrets(settings.namespaceOr("argocd"), "argocd.argoproj.io/secret-type=cluster"));
        }

        @Override
        String name(Json entry) {
            String given = value(entry, "name").strip();
            return given.isEmpty() ? super.name(entry) : Text.cut(Text.line(given), 253);
        }

        @Override
        void requireServed(Json entry) {
            String pause = "argocd.argoproj.io/skip-reconcile";
            holdIf(Metadata.of(entry).annotation(pause).equalsIgnoreCase("true"), State.Paused, "it has " + pause);
            holdIf(
                    !value(entry, "namespaces").isBlank()
                            && !value(entry, "clusterResources").strip().equals("true"),
                    State.NamespaceScoped,
                    "Argo CD is kept to some of its namespaces; set clusterResources to true");
        }

        @Override
        String kubeconfig(Json entry, Json secret, FleetSettings settings) {
            return ArgoConfig.kubeconfig(value(secret, "server").strip(), value(secret, "config"), settings.commands());
        }
    },

    CAPI {
        @Override
        List<Scope> scopes(FleetSettings settings) {
            return List.of(
                    new Scope(Kind.parse("Cluster.cluster.x-k8s.io"), settings.namespace(), "", Selector.ALL),
                    secrets(settings.namespace(), "cluster.x-k8s.io/cluster-name"));
        }

        @Override
        Ref secretOf(Resource entry) {
            return new Ref(Kind.SECRET, entry.ref().namespace(), entry.ref().name() + "-kubeconfig");
        }

        @Override
        void requireServed(Json entry) {
            holdIf(
                    entry.get("spec", "paused").bool()
                            || entry.get("metadata", "annotations", "cluster.x-k8s.io/paused")
                                    .exists(),
                    State.Paused,
                    "its Cluster is paused");
        }

        @Override
        String kubeconfig(Json entry, Json secret, FleetSettings settings) {
            return required(secret, "value");
        }
    },

    KUBERMATIC {
        private static final String SECRET = "internal-admin-kubeconfig";

        @Override
        List<Scope> scopes(FleetSettings settings) {
            return List.of(
                    Scope.all(Kind.parse("Cluster.kubermatic.k8c.io")),
                    new Scope(Kind.SECRET, settings.namespace(), SECRET, Selector.ALL));
        }

        @Override
        Ref secretOf(Resource entry) {
            return new Ref(
                    Kind.SECRET, entry.json().get("status", "namespaceName").text(), SECRET);
        }

        @Override
        void requireServed(Json entry) {
            holdIf(entry.get("spec", "pause").bool(), State.Paused, "its Cluster is paused");
            holdIf(
                    !Metadata.of(entry).labels().getOrDefault("worker-name", "").isEmpty(),
                    State.Paused,
                    "its label worker-name gives it to another controller");
            holdIf(
                    !entry.get("spec", "opaIntegration", "enabled").bool(),
                    State.OpaIntegrationDisabled,
                    "Kubermatic deletes Gatekeeper from a cluster without spec.opaIntegration.enabled");
        }

        // That kubeconfig names a Service of the seed, which only a pod there can reach.
        @Override
        String kubeconfig(Json entry, Json secret, FleetSettings settings) {
            String text = required(secret, "kubeconfig");
            String outside = entry.get("status", "address", "url").text();
            return settings.inPod() || outside.isEmpty()
                    ? text
                    : text.replaceAll("https://apiserver-external\\.[\\w.:-]+", Matcher.quoteReplacement(outside));
        }
    },

    SECRETS {
        @Override
        List<Scope> scopes(FleetSettings settings) {
            return List.of(secrets(settings.namespaceOr(settings.operatorNamespace()), "serai.dev/cluster"));
        }

        @Override
        void requireServed(Json entry) {
            holdIf(
                    Metadata.of(entry).annotation("serai.dev/paused").equalsIgnoreCase("true"),
                    State.Paused,
                    "it has serai.dev/paused");
        }

        @Override
        String kubeconfig(Json entry, Json secret, FleetSettings settings) {
            return required(secret, "kubeconfig");
        }
    };

    /** The first holds the entries, and the last their credentials. */
    abstract List<Scope> scopes(FleetSettings settings);

    Ref secretOf(Resource entry) {
        return entry.ref();
    }

    String name(Json entry) {
        return entry.get("metadata", "name").text();
    }

    /** @throws Held if the cluster is to be left alone */
    abstract void requireServed(Json entry);

    /** Its text, which nothing has checked yet. */
    abstract String kubeconfig(Json entry, Json secret, FleetSettings settings);

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Scope secrets(String namespace, String selector) {
        return new Scope(Kind.SECRET, namespace, "", Selector.parse(selector));
    }

    private static void holdIf(boolean held, State state, String why) {
        if (held) {
            throw new Held(state, why);
        }
    }

    private static String required(Json secret, String key) {
        String text = value(secret, key);
        holdIf(text.isBlank(), State.NoCredentials, "its Secret has no key " + key);
        return text;
    }

    // A Secret among manifests may still have its stringData.
    private static String value(Json secret, String key) {
        Json encoded = secret.get("data", key);
        try {
            return secret.get("stringData", key)
                    .text(new String(Base64.getMimeDecoder().decode(encoded.text()), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw encoded.malformed("is not base64");
        }
    }
}
