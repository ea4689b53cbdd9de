package dev.serai.topology;

import dev.serai.policy.Hooks;
import dev.serai.resource.Json;
import dev.serai.resource.Resource;
import java.util.List;

record Service(Resource source, Node node, List<Port> ports, Hooks hooks) implements Outline {
    record Port(Node node, int number) {}

    static Service of(Resource source, Node node, Json object, Hooks hooks) {
        List<Port> ports = object.get("spec", "ports").items().stream()
                .map(port -> new Port(
                        Node.section(source.ref(), port.get("name").text().intern()),
                        (int) port.get("port").integer(0)))
                .toList();
        return new Service(source, node, List.copyOf(ports), hooks);
    }

    List<Node> sections() {
        return ports.stream().map(Port::node).toList();
    }

    /** Where a reference to that port leads: to the Service itself if it names none, or an ExternalName lists none. */
    List<Node> entries(int number) {
        return number == 0 || ports.isEmpty()
                ? List.of(node)
                : ports.stream()
                        .filter(port -> port.number() == number)
                        .map(Port::node)
                        .toList();
    }
}
