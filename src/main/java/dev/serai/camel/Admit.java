package dev.serai.camel;

import dev.serai.camel.pass.Backoff;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.Trace;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Patch;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.slf4j.LoggerFactory;

/** A {@code cluster:admit} route. It runs on the thread that asks. */
final class Admit extends DefaultConsumer {
    private final ClusterComponent component;
    private final String path;
    private final List<Kind> kinds;
    private final boolean policies;
    private final List<String> operations;
    private final boolean validating;

    Admit(ClusterEndpoint endpoint, Processor processor) {
        super(endpoint, processor);
        Options options = endpoint.options();
        this.component = endpoint.component();
        this.kinds = kinds(options);
        this.policies = options.flag(Option.POLICIES);
        this.validating = options.flag(Option.VALIDATING);
        options.require(Option.PATH);
        this.path = options.constant(Option.PATH);
        if (!path.matches("(/[a-z0-9][a-z0-9.-]*)+")) {
            throw options.bad(Option.PATH, "must be like /mutate-smcp, not " + Text.quote(path));
        }
        this.operations = options.list(Option.OPERATIONS);
        if (operations.isEmpty()
                || !List.of("CREATE", "UPDATE", "DELETE", "CONNECT").containsAll(operations)) {
            throw options.bad(Option.OPERATIONS, "must be among CREATE, UPDATE, DELETE and CONNECT");
        }
    }

    static List<Kind> kinds(Options options) {
        if (!options.list(Option.KINDS).isEmpty()) {
            options.refuse("does not go with kinds", Option.KIND);
            return options.list(Option.KINDS).stream().map(Kind::parse).toList();
        }
        if (!options.flag(Option.POLICIES)) {
            options.require(Option.KIND);
        }
        return options.has(Option.KIND) ? List.of(Kind.parse(options.constant(Option.KIND))) : List.of();
    }

    String path() {
        return path;
    }

    List<Admissions.Hook> hooks() {
        return Stream.concat(kinds.stream(), policies ? component.policyKinds().stream() : Stream.empty())
                .distinct()
                .map(kind -> new Admissions.Hook(path, kind, operations, validating))
                .toList();
    }

    private boolean hears(AdmissionRequest request) {
        Kind kind = request.ref().kind();
        return operations.contains(request.operation())
                && (kinds.contains(kind) || policies && component.policyKinds().contains(kind));
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        component.admissions().add(this);
    }

    @Override
    protected void doStop() throws Exception {
        component.admissions().remove(this);
        super.doStop();
    }

    /**
     * @param abandoned completes, with the reason, if nobody waits for the answer any more
     * @throws IllegalStateException if the route fails; its message is safe to show
     */
    AdmissionAnswer answer(AdmissionRequest request, CompletionStage<String> abandoned) {
        if (!hears(request)) {
            return AdmissionAnswer.UNCHANGED;
        }
        Json object = request.subject();
        Trace trace = component.traces().beginAdmission(getRouteId(), request.ref(), cause(request));
        Pass pass = new Pass(trace, request);
        abandoned.thenAccept(pass::cutOff);
        Exchange exchange = createExchange(false);
        List<Patch> patches = new ArrayList<>();
        Throwable failure = component.watchdog().run(pass, component.timeLimit(true), exchange, () -> {
            route(exchange, request, object, trace);
            patches.addAll(pass.decisions().patches(object));
            if (validating && !patches.isEmpty()) {
                throw new IllegalStateException("a validating route cannot patch; take validating off, or the patch");
            }
        });
        pass.end();
        // A denial stands even if a step has failed too: under failurePolicy Ignore, a failure would admit the object.
        Optional<AdmissionAnswer.Denied> denial = pass.decisions()
                .denial()
                .or(() -> Backoff.among(failure, MalformedException.class)
                        .map(cause -> new AdmissionAnswer.Denied(400, String.valueOf(cause.getMessage()))));
        boolean dry = component.mode() == Mode.DRY_RUN;
        if (failure != null && denial.isEmpty()) {
            PassRecord failed = trace.end(PassOutcome.FAILED, failure);
            if (dry) {
                return withheld(failed);
            }
            throw new IllegalStateException(failed.error());
        }
        releaseExchange(exchange, false);
        AdmissionAnswer answer = (denial.isPresent() ? denial.get() : new AdmissionAnswer.Allowed(patches))
                .with(pass.decisions().warnings());
        PassRecord answered = trace.answered(answer);
        return dry ? withheld(answered) : answer;
    }

    private static String cause(AdmissionRequest request) {
        String user = request.user().get("username").text();
        return Text.line(Text.cut(
                (request.dryRun() ? "dry-run " : "") + request.operation() + " request"
                        + (request.subresource().isEmpty() ? "" : " to " + request.subresource())
                        + (user.isEmpty() ? "" : " by " + user),
                300));
    }

    /** A dry run logs the answer from its record, where secrets are already hidden. */
    private static AdmissionAnswer withheld(PassRecord pass) {
        if (pass.outcome() != PassOutcome.ALLOWED) {
            String verdict = switch (pass.outcome()) {
                case PATCHED -> "patch " + pass.object() + ": " + pass.patches();
                case DENIED -> "refuse " + pass.object() + ": " + pass.error();
                default -> "fail " + pass.object() + ": " + pass.error();
            };
            LoggerFactory.getLogger("dry-run").info("Would {}", Text.line(verdict));
        }
        return AdmissionAnswer.UNCHANGED;
    }

    private void route(Exchange exchange, AdmissionRequest request, Json object, Trace trace) throws Exception {
        if (request.ref().kind().equals(Kind.SECRET)) {
            trace.guard(Resource.of(Kind.SECRET, object));
            trace.guard(Resource.of(Kind.SECRET, request.oldObject()));
        }
        Message message = exchange.getMessage();
        message.setBody(object.exists() ? object.toMap() : null);
        Headers.name(message, request.ref());
        message.setHeader(Headers.OPERATION, request.operation());
        message.setHeader(Headers.VERSION, request.version());
        message.setHeader(Headers.SUBRESOURCE, request.subresource());
        message.setHeader(Headers.DRY_RUN, request.dryRun());
        message.setHeader(Headers.USER, request.user().get("username").text());
        Map<String, Object> user = request.user().toMap();
        user.putIfAbsent("groups", new ArrayList<>());
        exchange.setVariable("userInfo", user);
        if (request.oldObject().exists()) {
            exchange.setVariable("oldObject", request.oldObject().copy());
        }
        getProcessor().process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
    }
}
