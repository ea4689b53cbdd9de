package dev.serai.readers.policies;

import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.policy.istio.GatewayPods;

/** A gateway whose pods a policy may choose by their labels. */
public interface SelectableGateway extends Part {
    Key ALL = new Key("deployed", "");

    GatewayPods pods();

    /** By the name that the catalogue knows; empty if that is not known. */
    String controller(Model model);
}
