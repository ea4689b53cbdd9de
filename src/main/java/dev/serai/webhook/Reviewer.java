package dev.serai.webhook;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a review, asks the route at its path, and words the answer. It blocks for as long as that route does. */
record Reviewer(Judge judge) {
    static final int MAX_DEPTH = 200;
    static final int MAX_TOKENS = 500_000;
    static final int MAX_KEY = 1024;

    private static final Logger LOG = LoggerFactory.getLogger(Reviewer.class);
    private static final int MAX_CAUSE = 512;
    private static final ObjectReader BOUNDED = bounded();

    /** The routes: empty if none has that path. */
    interface Judge {
        Optional<AdmissionAnswer> admit(String path, AdmissionRequest request, CompletionStage<String> abandoned);
    }

    /** @param abandoned completes, with the reason, if nobody waits for the answer any more */
    HttpAnswer answer(String path, byte[] body, CompletionStage<String> abandoned) {
        AdmissionReview review;
        try {
            review = AdmissionReview.of(Json.of(BOUNDED.readValue(body)));
        } catch (IOException | MalformedException e) {
            return HttpAnswer.refusal(400, "The body is not an AdmissionReview: " + fault(e) + ".");
        }
        try {
            return judge.admit(path, review.request(), abandoned)
                    .map(answer -> HttpAnswer.of(200, review.answer(answer)))
                    .orElseGet(() -> HttpAnswer.refusal(
                            404,
                            "No route admits at " + Text.quote(path)
                                    + "; correct the path in the webhook configuration, or run the job."));
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            String sentence = "The route at " + Text.quote(path) + " failed: " + cause(e);
            LOG.warn("{}", sentence);
            return HttpAnswer.refusal(500, sentence);
        }
    }

    private static ObjectReader bounded() {
        StreamReadConstraints limits = StreamReadConstraints.builder()
                .maxNestingDepth(MAX_DEPTH)
                .maxTokenCount(MAX_TOKENS)
                // Jackson keeps thousands of keys from one document to the next.
                .maxNameLength(MAX_KEY)
                .build();
        return new ObjectMapper(
                        JsonFactory.builder().streamReadConstraints(limits).build())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readerFor(Object.class);
    }

    private static String fault(Exception unread) {
        if (unread instanceof StreamConstraintsException) {
            return "it must keep within " + MAX_DEPTH + " levels, " + MAX_TOKENS + " JSON tokens, " + MAX_KEY
                    + " bytes a key and " + StreamReadConstraints.DEFAULT_MAX_NUM_LEN + " digits a number";
        } else if (unread instanceof MismatchedInputException) {
            return "it must be exactly one JSON object";
        }
        return unread instanceof JsonProcessingException syntax
                ? "it is not valid JSON (" + syntax.getOriginalMessage() + ")"
                : cause(unread);
    }

    private static String cause(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return Text.line(Text.cut(Redaction.text(message), MAX_CAUSE));
    }
}
