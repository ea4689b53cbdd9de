package dev.serai.console;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Node;
import dev.serai.resource.Redaction;
import dev.serai.topology.Topology;
import dev.serai.traffic.Answer;
import dev.serai.traffic.Answers;
import dev.serai.traffic.Candidate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Request view. All of it comes from one topology, so the drawing and the words agree.
 *
 * @param journey as {@code /api/request} gives it
 * @param wordings one for each answer of the journey
 * @param statuses see {@link PolicyStatus#along}
 */
record WayJson(@Nullable Object journey, List<Wording> wordings, Map<String, PolicyStatus> statuses, GraphJson graph) {

    /** What {@code serai request} prints and its JSON lacks. The matches are the winner's, then each loser's. */
    record Wording(String listener, List<String> matches) {}

    static WayJson of(ConsoleSources sources, Parameters asked) {
        Topology topology = sources.requireTopology();
        Answers journey = RequestJson.journey(topology, asked);
        List<Answer> answers = journey.answers();
        Map<String, PolicyStatus> statuses =
                PolicyStatus.along(topology, answers.stream().map(Answer::path).toList());
        return new WayJson(
                Redaction.of(journey.toJson()),
                answers.stream().map(WayJson::wording).toList(),
                statuses,
                answers.isEmpty()
                        ? GraphJson.of(sources, Search.EVERYTHING, "", 0)
                        : graph(sources, topology, answers, new Highlights(answers, statuses)));
    }

    private static Wording wording(Answer answer) {
        Listener listener = answer.delivery().listener();
        return new Wording(
                "%s on port %s, for %s"
                        .formatted(listener.protocol(), listener.port().number(), Hostnames.named(listener.hostname())),
                Stream.concat(
                                Stream.ofNullable(answer.delivery().winner()),
                                answer.losers().stream().map(Answer.Loser::candidate))
                        .map(WayJson::match)
                        .toList());
    }

    private static String match(Candidate contender) {
        return Redaction.text(contender.shown());
    }

    // The way among all traffic, then among that of its Gateways, then alone.
    private static GraphJson graph(ConsoleSources sources, Topology topology, List<Answer> answers, Highlights way) {
        UnaryOperator<Node> image = node -> node.isListener() || way.touches(node) ? node : Detail.owner(node);
        SketchBuilder all = SketchBuilder.of(topology.graph(), ref -> false, sources.marks(), way)
                .adding(way.missingFrom(topology.graph()))
                .keeping(node -> node.role() != Node.Role.OBJECT);
        Set<Node> near = new HashSet<>();
        answers.stream()
                .map(answer -> answer.delivery().gateway())
                .forEach(gateway -> near.addAll(topology.around(gateway).graph().nodes()));
        List<Sketch> sketches = Stream.of(
                        all.draw(image, SketchBuilder.MOST_NODES),
                        all.keeping(node -> near.contains(node) || way.touches(image.apply(node)))
                                .draw(image, SketchBuilder.MOST_NODES),
                        all.keeping(node -> way.touches(
                                        GatewayApi.ROUTES.contains(node.object().kind()) ? node : image.apply(node)))
                                .draw(image, Integer.MAX_VALUE))
                .flatMap(Optional::stream)
                .toList();
        return GraphJson.of(topology.objects().size(), sketches);
    }
}
