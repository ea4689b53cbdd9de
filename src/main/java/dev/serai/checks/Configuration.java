package dev.serai.checks;

import dev.serai.model.Model;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a {@link Check} looks at.
 *
 * @param declared the objects as their files have them, of any kind; none on a cluster
 * @param crds asked for the CRD of a kind that the files do not define
 */
public record Configuration(Model model, List<Resource> declared, Function<Kind, Optional<Json>> crds) {}
