package dev.serai.readers.ingress;

import dev.serai.model.Gateway;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Route;
import java.util.List;

/** What one controller makes of the Ingresses of its classes. */
public interface IngressController {
    /** The name of its profile, and of its annotations, in the catalogue. */
    String profile();

    /** @param controller an IngressClass's, as the catalogue knows it */
    boolean isController(String controller);

    /** Whether a class that is absent goes by its name. */
    boolean isUsualName(String className);

    default boolean servesClassless() {
        return false;
    }

    /** Of its listeners on 80 and on 443. */
    default List<String> listenerNames() {
        return List.of("http", "https");
    }

    List<Route> routes(IngressGateway gateway, IngressPart ingress);

    /** What it looks an Ingress up by. Every controller is asked, as a part does not know its class. */
    default List<Key> keys(IngressPart ingress) {
        return List.of();
    }

    /** False if the Ingress asks it to stay off the listener. Every controller is asked. */
    default boolean mayServe(IngressPart ingress, Listener listener) {
        return true;
    }

    /** Whether the Ingress can bear on other hosts than its own. */
    default boolean reachesFar(IngressPart ingress) {
        return false;
    }

    default void link(IngressGateway gateway, IngressPart ingress, Links links) {}

    /** Those that only a {@link Model#presuming presuming} model has. */
    default List<Gateway> presumed(IngressGateway gateway) {
        return List.of();
    }
}
