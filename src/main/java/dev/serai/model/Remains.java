package dev.serai.model;

import dev.serai.resource.Finding;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is left of a malformed object: its finding, and its node if it has one. */
public record Remains(
        Resource source, @Nullable Node node, @Nullable Finding fault, List<Key> keys) implements Part {
    @Override
    public void link(Model model, Links links) {
        Optional.ofNullable(node).ifPresent(links::node);
        Optional.ofNullable(fault).ifPresent(links::finding);
    }

    /** Empty for an object of a kind whose shape was only guessed. */
    public static Optional<Finding> faultOf(Part.Malformed part) {
        return part.remains() instanceof Remains remains ? Optional.ofNullable(remains.fault) : Optional.empty();
    }
}
