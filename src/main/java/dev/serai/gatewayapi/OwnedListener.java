package dev.serai.gatewayapi;

import dev.serai.resource.Ref;

/**
 * A listener with the Gateway or ListenerSet that declares it. Its name is unique only within that owner. Internal.
 */
public record OwnedListener(Ref owner, Listener listener) {
    /** Such as {@code Listener infra/edge#https}. */
    @Override
    public String toString() {
        return "Listener " + owner.qualifiedName() + "#" + listener.name();
    }
}
