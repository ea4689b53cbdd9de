package dev.serai.webhook;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.camel.Exchange;
import org.apache.camel.LoggingLevel;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jackson.JacksonDataFormat;
import org.apache.camel.component.platform.http.vertx.HttpMessage;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.LoggingExceptionHandler;
import org.apache.camel.support.SynchronizationAdapter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The fixed half of admission. platform-http runs it on a worker thread, so the judge may block. */
final class ReviewRoute extends RouteBuilder {
    static final int MAX_DEPTH = 200;
    static final int MAX_TOKENS = 500_000;
    static final int MAX_KEY = 1024;

    private static final Logger LOG = LoggerFactory.getLogger(ReviewRoute.class);
    private static final String PATH = "SeraiWebhookPath";
    private static final String TICKET = "SeraiWebhookTicket";
    private static final int MAX_CAUSE = 512;

    private final Intake intake;
    private final Judge judge;

    /** The half that users edit: empty if no route has that path. */
    interface Judge {
        Optional<AdmissionAnswer> admit(String path, AdmissionRequest request, CompletionStage<String> abandoned);
    }

    ReviewRoute(Intake intake, Judge judge) {
        this.intake = intake;
        this.judge = judge;
    }

    @Override
    public void configure() {
        onException(Exception.class).handled(true).process(ReviewRoute::refuse).id("webhook-refuse");

        DefaultEndpoint https = endpoint("platform-http:/?matchOnUriPrefix=true", DefaultEndpoint.class);
        // Camel warns of each answer that it cannot write, but a caller may have gone, or have had its 504.
        https.setExceptionHandler(new LoggingExceptionHandler(getContext(), ReviewRoute.class, LoggingLevel.DEBUG));
        from(https)
                .routeId("webhook")
                .routeDescription("Takes AdmissionReviews over HTTPS and asks the route at their path")
                .streamCache("false")
                .process(this::receive)
                .id("webhook-receive")
                .description("Keep the path and the body")
                .unmarshal(json())
                .id("webhook-unmarshal")
                .description("Parse the review")
                .process(this::answer)
                .id("webhook-answer")
                .description("Ask the route, and answer");
    }

    private static JacksonDataFormat json() {
        StreamReadConstraints limits = StreamReadConstraints.builder()
                .maxNestingDepth(MAX_DEPTH)
                .maxTokenCount(MAX_TOKENS)
                // Jackson keeps thousands of keys from one document to the next.
                .maxNameLength(MAX_KEY)
                .build();
        ObjectMapper mapper = new ObjectMapper(
                        JsonFactory.builder().streamReadConstraints(limits).build())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        return new JacksonDataFormat(mapper, Object.class);
    }

    // The client's headers go: they must neither steer a Camel step nor come back in the answer.
    private void receive(Exchange exchange) {
        HttpMessage message = exchange.getMessage(HttpMessage.class);
        Intake.Ticket ticket = intake.attend(message.getRequest()).orElse(null);
        Buffer body = message.getBody(Buffer.class);
        exchange.setProperty(PATH, message.getHeader(Exchange.HTTP_PATH));
        message.getHeaders().clear();
        if (ticket == null) {
            HttpAnswer.refusal(504, "The review was given up before it reached its route.")
                    .send(exchange);
            exchange.setRouteStop(true);
            return;
        }
        exchange.setProperty(TICKET, ticket);
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange finished) {
                ticket.done().run();
            }
        });
        message.setBody(body.getBytes());
    }

    private void answer(Exchange exchange) {
        AdmissionReview review =
                AdmissionReview.of(Json.of(exchange.getMessage().getBody()));
        String path = exchange.getProperty(PATH, String.class);
        HttpAnswer reply;
        try {
            reply = judge.admit(
                            path,
                            review.request(),
                            exchange.getProperty(TICKET, Intake.Ticket.class).abandoned())
                    .map(answer -> new HttpAnswer(200, review.answer(answer)))
                    .orElseGet(() -> HttpAnswer.refusal(
                            404,
                            "No route admits at " + Text.quote(path)
                                    + "; correct the path in the webhook configuration, or run the job."));
        } catch (RuntimeException e) {
            reply = failure(path, e);
        }
        reply.send(exchange);
    }

    private static void refuse(Exchange exchange) {
        Exception caught = exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class);
        HttpAnswer reply;
        if (caught instanceof StreamConstraintsException) {
            reply = noReview("it must keep within " + MAX_DEPTH + " levels, " + MAX_TOKENS + " JSON tokens, " + MAX_KEY
                    + " bytes a key and " + StreamReadConstraints.DEFAULT_MAX_NUM_LEN + " digits a number");
        } else if (caught instanceof MismatchedInputException) {
            reply = noReview("it must be exactly one JSON object");
        } else if (caught instanceof JsonProcessingException syntax) {
            reply = noReview("it is not valid JSON (" + syntax.getOriginalMessage() + ")");
        } else if (caught instanceof MalformedException || caught instanceof IOException) {
            reply = noReview(cause(caught));
        } else {
            reply = failure(exchange.getProperty(PATH, String.class), caught);
        }
        reply.send(exchange);
    }

    private static HttpAnswer noReview(String because) {
        return HttpAnswer.refusal(400, "The body is not an AdmissionReview: " + because + ".");
    }

    private static HttpAnswer failure(String path, Exception failure) {
        String sentence = "The route at " + Text.quote(path) + " failed: " + cause(failure);
        LOG.warn("{}", sentence);
        return HttpAnswer.refusal(500, sentence);
    }

    private static String cause(Exception failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return Text.line(Text.cut(Redaction.text(message), MAX_CAUSE));
    }
}
