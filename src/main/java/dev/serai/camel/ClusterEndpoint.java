package dev.serai.camel;

import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import dev.serai.resource.PolicyMarks;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;

/** Watch, read, write and admit Kubernetes objects in Serai. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "cluster",
        title = "Cluster",
        syntax = "cluster:operation",
        category = {Category.CONTAINER, Category.CLOUD},
        headersClass = Headers.class)
@Metadata(excludeProperties = "bridgeErrorHandler,exceptionHandler,exchangePattern,lazyStartProducer")
public final class ClusterEndpoint extends DefaultEndpoint implements MultipleConsumersSupport {
    @UriPath(
            description = "watch, members and admit start a route; the others are steps.",
            enums =
                    "watch,get,list,condition,status,finalizer,event,apply,delete,admit,patch,deny,members,warn,requeue,"
                            + "request,exposure,impact,proof")
    @Metadata(required = true)
    private final String operation;

    @UriParam
    private final ClusterConfiguration configuration = new ClusterConfiguration();

    private final ClusterComponent component;
    private final Options options;
    private final List<Access> access;

    /** An endpoint holds no state, and making it checks every option. */
    ClusterEndpoint(String uri, ClusterComponent component, Operation operation, Map<String, Object> parameters) {
        super(uri, component);
        this.component = component;
        this.operation = operation.toString();
        ClusterEndpointConfigurer configurer = new ClusterEndpointConfigurer();
        parameters.forEach((name, value) -> bind(configurer, operation.option(name), value));
        this.options = new Options(
                operation, option -> configurer.getOptionValue(this, option.toString(), false), getCamelContext());
        this.access = operation.asks()
                ? Stream.concat(component.questions().kinds().stream(), Stream.of(Kind.CRD))
                        .map(kind -> new Access(Access.HOME, Scope.all(kind)))
                        .toList()
                : Access.declaredBy(options);
        if (options.operation().consumes()) {
            consumer(exchange -> {});
        } else {
            createProducer();
        }
    }

    private void bind(ClusterEndpointConfigurer configurer, Option option, Object value) {
        try {
            configurer.configure(getCamelContext(), this, option.toString(), value, false);
        } catch (RuntimeException e) {
            boolean flag = configurer.getOptionType(option.toString(), false) == Boolean.class;
            throw new IllegalArgumentException(option + " of cluster:" + operation + " must be "
                    + (flag ? "true or false" : "a number") + ", not " + Text.quote(value.toString()));
        }
    }

    public ClusterConfiguration getConfiguration() {
        return configuration;
    }

    public Options options() {
        return options;
    }

    /** Empty for an endpoint that acts on the watched object, or on none. */
    public List<Access> access() {
        if (!readsPolicies()) {
            return access;
        }
        List<Access> all = new ArrayList<>(access);
        component.policyKinds().stream()
                .filter(kind ->
                        access.stream().noneMatch(own -> own.scope().kind().equals(kind)))
                .forEach(kind -> all.add(new Access(access.get(0).cluster(), Scope.all(kind))));
        return all;
    }

    /** As {@link #access}, without the kinds that the catalogue adds. */
    public List<Access> ownAccess() {
        return access;
    }

    /** What a webhook configuration must say to reach it, a kind at a time; empty unless it admits. */
    public List<Admissions.Hook> hooks() {
        return options.operation() == Operation.ADMIT ? new Admit(this, exchange -> {}).hooks() : List.of();
    }

    /** Those that its options name, without the catalogue's. */
    public List<Kind> admitted() {
        return options.operation() == Operation.ADMIT ? Admit.kinds(options) : List.of();
    }

    /** It also reads the kinds whose CRDs have this label; empty for none. */
    public String crdLabel() {
        return options.operation().asks() ? PolicyMarks.LABEL : options.constant(Option.CRD_LABEL);
    }

    boolean readsPolicies() {
        return crdLabel().equals(PolicyMarks.LABEL);
    }

    /** What the directory of members reads on the hub for this endpoint. */
    public List<Access> directoryAccess() {
        boolean needed = options.operation() == Operation.MEMBERS
                || access.stream().anyMatch(each -> each.cluster().equals(Access.FLEET));
        return component.clusters().directory().settings().scopes().stream()
                .filter(scope -> needed)
                .map(scope -> new Access(Access.HOME, scope))
                .toList();
    }

    ClusterComponent component() {
        return component;
    }

    @Override
    public Producer createProducer() {
        return switch (options.operation()) {
            case GET -> new Get(this);
            case LIST -> new ListStep(this);
            case STATUS -> new Status(this);
            case FINALIZER -> new Finalizer(this);
            case EVENT -> new EventStep(this);
            case APPLY -> new Apply(this);
            case DELETE -> new Delete(this);
            case PATCH -> new PatchStep(this);
            case REQUEUE -> new Requeue(this);
            case REQUEST, EXPOSURE, IMPACT, PROOF -> new Ask(this);
            case CONDITION, WARN, DENY -> new Stage(this);
            case WATCH, ADMIT, MEMBERS ->
                throw new IllegalArgumentException(options + " starts a route; use it under from");
        };
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        return consumer(processor);
    }

    private Consumer consumer(Processor processor) {
        if (options.operation() == Operation.ADMIT) {
            return new Admit(this, processor);
        }
        if (options.operation() == Operation.MEMBERS) {
            return new MemberWatch(this, processor);
        }
        if (options.operation() != Operation.WATCH) {
            throw new IllegalArgumentException(
                    options + " is a step; start a route from cluster:watch or cluster:admit");
        }
        if (options.flag(Option.BATCH)) {
            options.refuse("does not go with batch, which has one worker", Option.WORKERS);
            options.refuse("does not go with batch, whose snapshot lists them", Option.DELETIONS);
            return new BatchWatch(this, processor);
        }
        options.refuse("needs batch: true", Option.KINDS, Option.CRD_LABEL, Option.WRITE_RATE, Option.IGNORE);
        return new ObjectWatch(this, processor);
    }

    @Override
    public boolean isMultipleConsumersSupported() {
        return true;
    }
}
