package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.List;

/** A part that stands for the programs behind a backend. */
public interface Workload extends Part {
    /** The field that lets clients outside the cluster reach it without a gateway; empty if none does. */
    String exposure();

    /** The other backends that lead to the same programs. */
    List<Ref> twins(Model model);
}
