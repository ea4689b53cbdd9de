package dev.serai.camel;

import dev.serai.camel.pass.Place;
import dev.serai.camel.trace.Trace;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.PollingConsumer;
import org.apache.camel.Processor;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.spi.EndpointStrategy;
import org.apache.camel.spi.InterceptSendToEndpoint;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.support.DefaultInterceptSendToEndpoint;
import org.apache.camel.support.PollingConsumerSupport;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * Brings the endpoints of other components under the rules of a pass. One that could reach outside the process is left
 * alone by a dry-run request, however the route comes to it: by a step, a computed URI, an error handler or a bean.
 */
public final class ForeignEndpoints implements EndpointStrategy {
    private final ClusterComponent component;
    private final Consumer<Skipped.Send> report;

    private ForeignEndpoints(ClusterComponent component, Consumer<Skipped.Send> report) {
        this.component = component;
        this.report = report;
    }

    /** @param report hears of each send that is left out because the whole run only shows what it would do */
    public static void install(CamelContext context, ClusterComponent component, Consumer<Skipped.Send> report) {
        context.getCamelContextExtension().registerEndpointCallback(new ForeignEndpoints(component, report));
        if (component.mode() != Mode.LIVE) {
            Skipped.install(context);
        }
    }

    @Override
    public Endpoint registerEndpoint(String uri, Endpoint endpoint) {
        String scheme = StringHelper.before(endpoint.getEndpointUri(), ":", "");
        if (endpoint instanceof InterceptSendToEndpoint || endpoint instanceof ClusterEndpoint) {
            return endpoint;
        }
        if (scheme.equals("timer")) {
            return new DefaultInterceptSendToEndpoint(endpoint, false) {
                @Override
                public org.apache.camel.Consumer createConsumer(Processor processor) {
                    return new TimerWatch(endpoint, component, processor);
                }
            };
        }
        return Skipped.isLocal(scheme) ? endpoint : new Outside(endpoint);
    }

    /** Whether the message must not leave, in which case that is now on record. */
    private boolean withholds(Exchange exchange, String uri) {
        Place place = Place.find(exchange);
        Trace trace = place == null ? null : place.arrive(exchange, "");
        if (component.mode() == Mode.LIVE && (place == null || !place.pass().isDryRun())) {
            return false;
        }
        Skipped.Send send = Skipped.Send.of(exchange, uri, trace);
        if (trace != null) {
            trace.skipped(send.endpoint());
        }
        if (component.mode() != Mode.LIVE) {
            report.accept(send);
        }
        return true;
    }

    private final class Outside extends DefaultInterceptSendToEndpoint {
        Outside(Endpoint real) {
            super(real, false);
        }

        @Override
        public AsyncProducer createAsyncProducer() throws Exception {
            AsyncProducer real = getOriginalEndpoint().createAsyncProducer();
            return new DefaultAsyncProducer(this) {
                @Override
                public boolean process(Exchange exchange, AsyncCallback callback) {
                    boolean withheld = true;
                    try {
                        withheld = withholds(exchange, getEndpointUri());
                    } catch (IllegalArgumentException e) {
                        exchange.setException(e);
                    }
                    if (!withheld) {
                        return real.process(exchange, callback);
                    }
                    callback.done(true);
                    return true;
                }

                @Override
                protected void doStart() {
                    ServiceHelper.startService(real);
                }

                @Override
                protected void doStop() {
                    ServiceHelper.stopService(real);
                }
            };
        }

        /** A poll may call out too, or take a message away. */
        @Override
        public PollingConsumer createPollingConsumer() throws Exception {
            return new PollingConsumerSupport(this) {
                private @Nullable PollingConsumer real;

                @Override
                public @Nullable Exchange receive() {
                    return poll(PollingConsumer::receive);
                }

                @Override
                public @Nullable Exchange receiveNoWait() {
                    return poll(PollingConsumer::receiveNoWait);
                }

                @Override
                public @Nullable Exchange receive(long timeout) {
                    return poll(consumer -> consumer.receive(timeout));
                }

                private @Nullable Exchange poll(Function<PollingConsumer, @Nullable Exchange> how) {
                    return withholds(Outside.this.createExchange(), getEndpointUri()) ? null : how.apply(started());
                }

                // Some begin to fetch as they start.
                private synchronized PollingConsumer started() {
                    try {
                        real = real == null ? getOriginalEndpoint().createPollingConsumer() : real;
                    } catch (Exception e) {
                        throw RuntimeCamelException.wrapRuntimeException(e);
                    }
                    ServiceHelper.startService(real);
                    return real;
                }

                @Override
                protected synchronized void doStop() {
                    ServiceHelper.stopService(real);
                }
            };
        }
    }
}
