package dev.serai.traffic;

import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.resource.Spelling;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where one request goes.
 *
 * @param answers one for each Gateway that has a listener for it
 * @param notes what keeps other listeners and routes from it
 */
public record Answers(Request request, List<Answer> answers, List<String> notes) {
    /**
     * @param gateway {@code NAMESPACE/NAME}; empty for all
     * @throws IllegalArgumentException if there is no such Gateway
     */
    public static Answers of(Model model, Request request, String gateway) {
        return of(model, model, request, gateway);
    }

    /** As {@link #of}, for files: what would answer if it were {@link Model#presuming there} does too, and says so. */
    public static Answers presuming(Model model, Request request, String gateway) {
        return of(model, model.presuming(model), request, gateway);
    }

    private static Answers of(Model model, Model presumed, Request request, String gateway) {
        Predicate<Router> named = router -> gateway.isEmpty()
                || router.gateway().ref().qualifiedName().equals(gateway)
                || Gateway.isClass(router.gateway().ref())
                        && gateway.endsWith("/" + router.gateway().ref().name());
        List<Router> asked = Router.allOf(model).stream().filter(named).toList();
        List<Router> standIns = Router.allOf(presumed).stream()
                .filter(router -> router.gateway().isPresumed())
                .filter(named)
                .toList();
        if (asked.isEmpty() && standIns.isEmpty() && !gateway.isEmpty()) {
            throw noSuchGateway(gateway, presumed);
        }
        List<Answer> answers = new ArrayList<>();
        asked.forEach(router ->
                router.deliver(request).ifPresent(delivery -> answers.add(answer(model, presumed, router, delivery))));
        standIns.forEach(router -> router.deliver(request)
                .filter(delivery -> delivery.winner() != null)
                .ifPresent(delivery -> answers.add(Answer.of(presumed, router, delivery))));
        // A class listens for every host, so its 404 says nothing of a request that has a rule elsewhere.
        if (answers.stream().anyMatch(answer -> answer.delivery().winner() != null)) {
            answers.removeIf(answer -> answer.delivery().winner() == null
                    && Gateway.isClass(answer.delivery().gateway()));
        }
        List<String> notes = new ArrayList<>(model.blindSpots());
        asked.forEach(router -> router.gateway().notes().forEach((listener, note) -> {
            if (listener.port().number() == request.port().number()
                    && Hostnames.covers(listener.hostname(), request.host())) {
                notes.add(note);
            }
        }));
        if (answers.isEmpty()) {
            asked.stream()
                    .flatMap(router -> router.gateway().listeners().stream())
                    .filter(listener ->
                            listener.port().number() == request.port().number()
                                    || Hostnames.covers(listener.hostname(), request.host()))
                    .limit(Misses.SHOWN)
                    .forEach(listener -> notes.add("%s takes %s on port %s, for %s"
                            .formatted(
                                    listener,
                                    listener.port().scheme(),
                                    listener.port().number(),
                                    Hostnames.named(listener.hostname()))));
            Misses.unattached(model, request.host())
                    .forEach(
                            route -> notes.add(route.ref() + " has this hostname, but " + Misses.whyUnattached(route)));
        }
        return new Answers(request, answers, notes);
    }

    // A route whose Namespace is not among the files is admitted only by presuming.
    private static Answer answer(Model model, Model presumed, Router router, Delivery delivery) {
        return Router.allOf(presumed).stream()
                .filter(twin -> presumed != model
                        && twin.gateway().id().equals(router.gateway().id()))
                .flatMap(twin -> twin
                        .deliver(delivery.request())
                        .filter(other -> other.winner() != null
                                && model.routes(other.rule().route()).stream()
                                        .noneMatch(route -> route.listener()
                                                .node()
                                                .equals(other.listener().node())))
                        .map(
                                other -> Answer.of(presumed, twin, other)
                                        .noting(
                                                "Namespace "
                                                        + other.rule().route().namespace()
                                                        + " is not among the objects, and is taken to have the labels that the listener asks for"))
                        .stream())
                .findFirst()
                .orElseGet(() -> Answer.of(model, router, delivery));
    }

    private static IllegalArgumentException noSuchGateway(String gateway, Model model) {
        String known = model.gateways().stream()
                .map(each -> each.ref().qualifiedName())
                .distinct()
                .sorted(Comparator.comparing(name -> !Spelling.close(Text.cut(gateway, 400), name)))
                .limit(Misses.SHOWN)
                .collect(Collectors.joining(" or "));
        return new IllegalArgumentException("There is no Gateway " + Text.quote(Text.cut(gateway, 400))
                + "; give NAMESPACE/NAME" + (known.isEmpty() ? "" : ", such as " + known) + ".");
    }

    public Answers noting(List<String> more) {
        return new Answers(
                request, answers, Stream.concat(notes.stream(), more.stream()).toList());
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("answers", answers.stream().map(Answer::toJson).toList());
        json.put("notes", notes);
        return json;
    }
}
