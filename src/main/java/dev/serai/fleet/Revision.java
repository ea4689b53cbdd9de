package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/**
 * One version of a set's objects, kept on the hub as a ControllerRevision. Its {@code data.objects} is their JSON,
 * gzipped and in base64, so that it fits wherever the set does.
 *
 * @param owner the UID of the set
 * @param number the generation of the set that brought it
 * @param packed empty until it is stored
 * @param ledger only that of a set's newest stored revision counts
 */
record Revision(String owner, long number, Contents contents, String packed, Ledger ledger) {
    private static final String DIGEST = "serai.dev/digest";
    private static final String LEDGER = "serai.dev/ledger";

    static Revision pending(ConstraintSet set) {
        return new Revision(set.uid(), set.generation(), set.contents(), "", Ledger.EMPTY);
    }

    /** Empty for one that is someone else's or damaged. Without it, members only keep what they have. */
    static Optional<Revision> of(Json stored) {
        try {
            Metadata metadata = Metadata.of(stored);
            String packed = stored.get("data", "objects").text();
            return metadata.json().get("ownerReferences").items().stream()
                    .findFirst()
                    .map(owner -> new Revision(
                            owner.get("uid").text(),
                            stored.get("revision").integer(0),
                            Contents.of(metadata.annotation(DIGEST), () -> unpack(packed)),
                            packed,
                            Ledger.of(JsonText.parse(metadata.annotation(LEDGER)))));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    /**
     * The object to apply.
     *
     * @param set whose objects these are, unless they have been stored before
     */
    Map<String, Object> toObject(Json set, Ledger kept) {
        String setName = set.get("metadata", "name").text().replaceFirst("^(.{0,200}[a-z0-9]).*", "$1");
        return Map.of(
                "metadata",
                Map.of(
                        "name",
                        setName + "-" + number + "-" + JsonText.digest(owner).substring(0, 8),
                        "annotations",
                        Map.of(DIGEST, contents.digest(), LEDGER, JsonText.write(kept.toMap()))),
                "revision",
                number,
                "data",
                Map.of("objects", packed.isEmpty() ? Gzipped.pack(set.get("spec", "objects")) : packed));
    }

    // Under spec.objects, since the set may come to share these contents, and the paths of their problems.
    private static Json unpack(String packed) {
        Object objects = Gzipped.unpack(packed).value();
        return Json.of(Map.of("spec", Collections.singletonMap("objects", objects)))
                .get("spec", "objects");
    }
}
