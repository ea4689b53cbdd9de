package dev.serai.benchmark;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.GatewayClass;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.GatewayClassStatus;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRoute;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.ParametersReference;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.informer.FieldSelectorBuilder;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.GroupVersionKind;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.TransformingItemStore;
import io.vertx.core.Vertx;
import java.io.File;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The GatewayClass job on the Java Operator SDK, which also caches every HTTPRoute. It is tuned as its manual advises:
 * typed objects, paged lists, no managedFields in the cache, and no write unless a condition changes. It has Serai's cipher too.
 */
@ControllerConfiguration
public final class SdkOperator implements Reconciler<GatewayClass> {
    private static final Logger LOG = LoggerFactory.getLogger("sdk");
    private static final String CRD = "gatewayclasses.gateway.networking.k8s.io";
    private static final String BY_PARAMETERS = "parameters";
    private static final Set<String> LOG_LEVELS = Set.of("trace", "debug", "info", "warn", "error", "critical", "off");

    private InformerEventSource<GenericKubernetesResource, GatewayClass> parameters;
    private InformerEventSource<CustomResourceDefinition, GatewayClass> crds;
    private InformerEventSource<HTTPRoute, GatewayClass> routes;

    public static void main(String[] arguments) throws InterruptedException {
        KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(new File(arguments[0])))
                .withHttpClientFactory(new VertxHttpClientFactory(ChaChaFirst.on(Vertx.vertx())))
                .build();
        Operator operator = new Operator(settings -> settings.withKubernetesClient(client)
                .withConcurrentReconciliationThreads(Site.WORKERS)
                .withUseSSAToPatchPrimaryResource(false));
        SdkOperator reconciler = new SdkOperator();
        operator.register(reconciler);
        operator.start();
        LOG.info("Cached {} routes", reconciler.routes.keys().count());
        LOG.info("Ready");
        new CountDownLatch(1).await();
    }

    @Override
    public List<EventSource<?, GatewayClass>> prepareEventSources(EventSourceContext<GatewayClass> context) {
        var classes = context.getPrimaryCache();
        classes.addIndexer(
                BY_PARAMETERS,
                each -> parametersOf(each).map(ResourceID::toString).stream().toList());
        GroupVersionKind contour = new GroupVersionKind("projectcontour.io", "v1alpha1", "ContourDeployment");
        parameters = new InformerEventSource<>(
                InformerEventSourceConfiguration.from(contour, GatewayClass.class)
                        .withSecondaryToPrimaryMapper(changed -> ids(
                                classes
                                        .byIndex(
                                                BY_PARAMETERS,
                                                ResourceID.fromResource(changed).toString())
                                        .stream()))
                        .build(),
                context);
        crds = new InformerEventSource<>(
                InformerEventSourceConfiguration.from(CustomResourceDefinition.class, GatewayClass.class)
                        .withFieldSelector(new FieldSelectorBuilder()
                                .withField("metadata.name", CRD)
                                .build())
                        .withSecondaryToPrimaryMapper(changed -> ids(classes.list()))
                        .build(),
                context);
        routes = new InformerEventSource<>(
                InformerEventSourceConfiguration.from(HTTPRoute.class, GatewayClass.class)
                        .withInformerListLimit(500L)
                        .withItemStore(new TransformingItemStore<>(route -> {
                            route.getMetadata().setManagedFields(null);
                            return route;
                        }))
                        .withSecondaryToPrimaryMapper(changed -> Set.of())
                        .build(),
                context);
        return List.of(parameters, crds, routes);
    }

    private static Set<ResourceID> ids(Stream<GatewayClass> classes) {
        return classes.map(ResourceID::fromResource).collect(Collectors.toSet());
    }

    private static Optional<ResourceID> parametersOf(GatewayClass gatewayClass) {
        return Optional.ofNullable(gatewayClass.getSpec().getParametersRef())
                .map(reference -> new ResourceID(reference.getName(), reference.getNamespace()));
    }

    @Override
    public UpdateControl<GatewayClass> reconcile(GatewayClass gatewayClass, Context<GatewayClass> context) {
        if (!gatewayClass.getSpec().getControllerName().equals(Estate.CONTROLLER)) {
            return UpdateControl.noUpdate();
        }
        // The stand-in CRD gives a new class no status.
        if (gatewayClass.getStatus() == null) {
            gatewayClass.setStatus(new GatewayClassStatus());
        }
        List<Condition> stored = List.copyOf(gatewayClass.getStatus().getConditions());
        gatewayClass.getStatus().setConditions(new ArrayList<>(stored));
        if (hasSoundParameters(gatewayClass)) {
            set(gatewayClass, "Accepted", "True", "Accepted", "The class is accepted");
        } else {
            set(gatewayClass, "Accepted", "False", "InvalidParameters", "Correct spec.parametersRef");
        }
        String bundle = crds.get(new ResourceID(CRD))
                .map(crd -> crd.getMetadata().getAnnotations().get("gateway.networking.k8s.io/bundle-version"))
                .orElse("");
        if (bundle.startsWith("v1.")) {
            set(
                    gatewayClass,
                    "SupportedVersion",
                    "True",
                    "SupportedVersion",
                    "Gateway API " + bundle + " is supported");
        } else {
            set(gatewayClass, "SupportedVersion", "False", "UnsupportedVersion", "Install Gateway API v1");
        }
        return gatewayClass.getStatus().getConditions().equals(stored)
                ? UpdateControl.noUpdate()
                : UpdateControl.patchStatus(gatewayClass);
    }

    private boolean hasSoundParameters(GatewayClass gatewayClass) {
        ParametersReference reference = gatewayClass.getSpec().getParametersRef();
        return reference == null
                || reference.getGroup().equals("projectcontour.io")
                        && reference.getKind().equals("ContourDeployment")
                        && parametersOf(gatewayClass)
                                .flatMap(parameters::get)
                                .map(found -> Optional.<String>ofNullable(found.get("spec", "envoy", "logLevel")))
                                .filter(level -> LOG_LEVELS.contains(level.orElse("info")))
                                .isPresent();
    }

    private static void set(GatewayClass gatewayClass, String type, String status, String reason, String message) {
        List<Condition> conditions = gatewayClass.getStatus().getConditions();
        String since = conditions.stream()
                .filter(old -> old.getType().equals(type) && old.getStatus().equals(status))
                .map(Condition::getLastTransitionTime)
                .findFirst()
                .orElseGet(() -> Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        conditions.removeIf(old -> old.getType().equals(type));
        conditions.add(new ConditionBuilder()
                .withType(type)
                .withStatus(status)
                .withReason(reason)
                .withMessage(message)
                .withObservedGeneration(gatewayClass.getMetadata().getGeneration())
                .withLastTransitionTime(since)
                .build());
    }
}
