package dev.serai.review;

import dev.serai.manifests.ChangedLines;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.Source;
import dev.serai.resource.Difference;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the line of a change that brought a finding about.
 *
 * @param lines is asked only when there is a finding
 * @param inputs the files that went into an object, nearest first, where more are known than its own
 */
public record Blame(Supplier<ChangedLines> lines, Function<Ref, List<String>> inputs) {
    public static final Blame NONE = new Blame(() -> ChangedLines.NONE, object -> List.of());

    private static final int MOST_DIFFERENCES = 20;

    Optional<Source> find(Finding finding, Manifests base, Review review) {
        if (this == NONE || finding.is(Reason.NotRead) && finding.severity() == Finding.Severity.WARNING) {
            return Optional.empty();
        }
        // What a request has lost is the doing of another object, as a rule; any other finding is its own object's.
        List<FieldRef> places = new ArrayList<>(finding.sources());
        places.add(finding.witness() == null ? 0 : places.size(), finding.subject());
        List<ChangedLines.Suspect> suspects = places.stream()
                .flatMap(place -> suspect(place, finding, base, review).stream())
                .toList();
        ChangedLines changed = lines.get();
        return changed.blame(suspects)
                .or(() -> changed.blame(suspects.stream()
                        .filter(suspect -> inputs.apply(finding.object()).isEmpty())
                        .map(suspect -> new ChangedLines.Suspect(null, changed.files(), suspect.text()))
                        .toList()));
    }

    /** Empty for an object that the change leaves as it was. */
    private Optional<ChangedLines.Suspect> suspect(FieldRef place, Finding finding, Manifests base, Review review) {
        Ref object = place.object();
        Optional<Manifest> was = base.find(object);
        Optional<Manifest> now = review.manifests().find(object);
        if (was.map(Manifest::json).equals(now.map(Manifest::json)) && !finding.is(Reason.NotRead)) {
            return Optional.empty();
        }
        List<Difference> differences = Difference.between(
                was.map(Manifest::json).orElse(Json.ABSENT),
                now.map(Manifest::json).orElse(Json.ABSENT));
        String field = !place.path().isEmpty() && (finding.witness() == null || was.isEmpty())
                        || differences.isEmpty()
                        || was.isEmpty()
                ? place.path()
                : differences.stream()
                        .map(Difference::path)
                        .filter(path -> path.startsWith("spec"))
                        .findFirst()
                        .orElse(differences.get(0).path());
        Optional<Source> today = now.isPresent() && !differences.isEmpty()
                ? review.source(new FieldRef(object, field))
                : Optional.empty();
        List<String> own = Stream.concat(today.stream(), was.map(Manifest::source).stream())
                .map(Source::file)
                .toList();
        String text = Stream.of(
                        Stream.of(
                                object.kind().name(),
                                object.name(),
                                finding.is(Reason.NotRead) ? "route ingress gateway service host values" : ""),
                        own.stream(),
                        differences.stream().limit(MOST_DIFFERENCES).map(each -> Text.cut(each.toString(), 500)))
                .flatMap(words -> words)
                .collect(Collectors.joining(" "));
        return Optional.of(new ChangedLines.Suspect(
                today.orElse(null),
                Stream.concat(own.stream(), inputs.apply(object).stream())
                        .distinct()
                        .toList(),
                text));
    }
}
