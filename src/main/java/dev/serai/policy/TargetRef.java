package dev.serai.policy;

import dev.serai.resource.Ref;
import org.jspecify.annotations.Nullable;

/** @param section a listener, a rule or a port; null for the whole object */
public record TargetRef(Ref object, @Nullable String section) {}
