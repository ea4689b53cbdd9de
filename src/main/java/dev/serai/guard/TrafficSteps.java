package dev.serai.guard;

import dev.serai.camel.LiveView;
import dev.serai.camel.Questions;
import dev.serai.camel.pass.Pass;
import dev.serai.checks.invariants.Proof;
import dev.serai.model.Invariant;
import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.policy.Rulebook;
import dev.serai.readers.Readers;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import dev.serai.traffic.Answers;
import dev.serai.traffic.Exposure;
import dev.serai.traffic.RequestParser;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the steps that ask about traffic, from the one live model. Each answer is maps and lists. */
public final class TrafficSteps implements Questions, LiveView.Maker<Model> {
    private final Supplier<Rulebook> rulebook;
    private final Supplier<Optional<Model>> drawn;
    private final boolean whole;
    private final LiveView<Model> view = new LiveView<>(this);

    /** The last of each Invariant, from which the next is worked out. Any proof of it will do, so passes may race. */
    private final Map<Ref, Proof> proofs = new ConcurrentHashMap<>();

    /**
     * @param drawn the topology job's model, with which this one shares all that it can
     * @param whole whether the objects are a cluster's, and not files
     */
    public TrafficSteps(Supplier<Rulebook> rulebook, Supplier<Optional<Model>> drawn, boolean whole) {
        this.rulebook = rulebook;
        this.drawn = drawn;
        this.whole = whole;
    }

    @Override
    public List<Kind> kinds() {
        return Readers.KINDS;
    }

    @Override
    public LiveView<Model> view() {
        return view;
    }

    @Override
    public Model of(Snapshot snapshot, @Nullable Model last) {
        return Readers.of(snapshot, rulebook.get())
                .read(snapshot, Stream.concat(Stream.ofNullable(last), drawn.get().stream()));
    }

    @Override
    public Model with(Model last, List<Resource> written, List<Ref> deleted) {
        deleted.forEach(proofs::remove);
        return last.with(written, deleted);
    }

    @Override
    public boolean isCurrent(Model last) {
        return last.reader(PolicyReader.class).rulebook().equals(rulebook.get());
    }

    @Override
    public Object request(Pass pass, Json asked) throws InterruptedException {
        Json given = asked.isObject() ? asked : Json.of(Map.of("url", Objects.toString(asked.value(), "")));
        if (!Set.of("method", "url", "headers", "gateway")
                .containsAll(given.fields().keySet())) {
            throw new IllegalArgumentException(
                    "cluster:request takes a URL, or a map of url, method, headers and gateway");
        }
        Request request = RequestParser.parse(
                given.get("method").text("GET"),
                given.get("url").text(),
                given.get("headers").fields().entrySet().stream()
                        .map(header ->
                                header.getKey() + ": " + header.getValue().value())
                        .toList());
        Model model = complete(view.read(pass));
        String gateway = given.get("gateway").text();
        return (whole ? Answers.of(model, request, gateway) : Answers.presuming(model, request, gateway)).toJson();
    }

    @Override
    public Object exposure(Pass pass, String namespace) throws InterruptedException {
        return Exposure.allIn(complete(view.read(pass)), namespace).stream()
                .map(Exposure::toJson)
                .toList();
    }

    @Override
    public Object impact(Pass pass, AdmissionRequest write) throws InterruptedException {
        Model model = view.read(pass);
        if (model.unreadable().contains(Invariant.KIND)
                || !model.all(Invariant.KIND).isEmpty()) {
            complete(model);
        }
        WriteReview review = WriteReview.of(model, write, whole);
        if (!review.refusals().isEmpty()) {
            Confirmation confirmation = new Confirmation(model, review.involved());
            Model confirmed = confirmation.over(view.confirm(pass, confirmation.places(view.listed())));
            review = confirmed == model ? review : WriteReview.of(confirmed, write, whole);
        }
        return review.toJson();
    }

    @Override
    public Object proof(Pass pass, String invariant) throws InterruptedException {
        Model model = view.read(pass);
        Ref ref = new Ref(Invariant.KIND, "", invariant);
        Proof last = proofs.get(ref);
        Proof proof = last == null ? Proof.of(ref, model, whole) : last.next(model);
        proofs.put(ref, proof);
        proofs.keySet().removeIf(each -> !model.has(each));
        return proof.toJson();
    }

    private static Model complete(Model model) {
        List<Kind> unread = Readers.unread(model);
        if (!unread.isEmpty()) {
            throw new UnreadableException(
                    "Cannot read " + unread + ", so the answer could be wrong; Serai's log says why", false);
        }
        return model;
    }
}
