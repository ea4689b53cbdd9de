package dev.serai.console;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which passes a reader wants. Each part that is empty stands for all.
 *
 * @param route its own passes, and those that went through it
 * @param kinds more than one where groups share a name
 * @param subject a locator, or words that one locator must all contain
 * @param outcome also {@code caught}, for a pass in which a step failed without failing it
 */
record PassFilter(
        String route, Set<Kind> kinds, String namespace, String name, String subject, String outcome, boolean wrote) {
    private static final String CAUGHT = "caught";
    private static final List<String> OUTCOMES = Stream.concat(
                    Stream.of(PassOutcome.values()).map(PassOutcome::toString), Stream.of(CAUGHT))
            .sorted()
            .toList();

    PassFilter {
        if (!outcome.isEmpty() && !OUTCOMES.contains(outcome)) {
            throw new Refusal(
                    400,
                    "There is no outcome " + Text.quote(outcome) + "; choose among " + String.join(", ", OUTCOMES)
                            + ".");
        }
    }

    boolean matches(PassRecord pass) {
        return isOfItsSort(pass) && concernsItsObjects(pass);
    }

    /** Whether it fails to match only by objects, and had more of them than are on record. */
    boolean mightMatch(PassRecord pass) {
        return pass.omitted().changed() + pass.omitted().writes() > 0 && isOfItsSort(pass) && !concernsItsObjects(pass);
    }

    private boolean isOfItsSort(PassRecord pass) {
        return (route.isEmpty() || route.equals(pass.route()) || pass.through().contains(route))
                && (outcome.isEmpty()
                        || (outcome.equals(CAUGHT)
                                ? pass.caught()
                                : outcome.equals(pass.outcome().toString())))
                && (!wrote || pass.wrote());
    }

    private boolean concernsItsObjects(PassRecord pass) {
        return concernsPicked(pass) && (subject.isEmpty() || concernsSubject(pass));
    }

    private boolean concernsSubject(PassRecord pass) {
        Stream<String> locators = Stream.concat(
                Stream.concat(Stream.ofNullable(pass.object()), pass.changed().stream())
                        .map(Ref::locator),
                pass.writes().stream().map(PassRecord.Write::object));
        if (subject.contains(":")) {
            return locators.anyMatch(locator -> locator.equals(subject) || locator.endsWith(":" + subject));
        }
        List<String> words =
                List.of(subject.toLowerCase(Locale.ROOT).replace('/', ' ').split(" ", -1));
        return locators.anyMatch(locator -> words.stream().allMatch(locator::contains));
    }

    /** The passes over the object, those that its change caused, and any that wrote to it. */
    private boolean concernsPicked(PassRecord pass) {
        Ref object = pass.object();
        return !picksObjects()
                || object != null && picks(object)
                || pass.changed().stream().anyMatch(this::picks)
                || object == null && pass.cause().contains(rerunCause())
                || pass.writes().stream().anyMatch(write -> isPicked(write.object()));
    }

    boolean picksObjects() {
        return !(kinds.isEmpty() && namespace.isEmpty() && name.isEmpty());
    }

    boolean picks(Ref object) {
        return (kinds.isEmpty() || kinds.contains(object.kind())) && picks(object.namespace(), object.name());
    }

    /** A batch has no object, so its cause is all that ties it to the one that was rerun. */
    String rerunCause() {
        return name.isEmpty()
                ? "rerun on request"
                : kinds.stream().map(Kind::name).sorted().collect(Collectors.joining(" or ", "rerun of ", " ")) + name
                        + " on request";
    }

    private boolean isPicked(String locator) {
        int colon = locator.indexOf(':');
        int slash = Math.max(colon, locator.indexOf('/'));
        return colon > 0
                && picks(slash == colon ? "" : locator.substring(colon + 1, slash), locator.substring(slash + 1))
                && (kinds.isEmpty() || kinds.stream().anyMatch(kind -> locator.startsWith(kind.locator() + ":")));
    }

    // As with kubectl, a namespace does not hide a cluster-scoped object that is asked for by name.
    private boolean picks(String itsNamespace, String itsName) {
        return (name.isEmpty() || name.equals(itsName))
                && (namespace.isEmpty() || namespace.equals(itsNamespace) || itsNamespace.isEmpty() && !name.isEmpty());
    }
}
