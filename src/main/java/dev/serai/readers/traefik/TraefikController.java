package dev.serai.readers.traefik;

import dev.serai.model.Gateway;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Route;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.ingress.IngressController;
import dev.serai.readers.ingress.IngressGateway;
import dev.serai.readers.ingress.IngressPart;
import dev.serai.readers.ingress.IngressPath;
import dev.serai.readers.ingress.TextMap;
import java.util.ArrayList;
import java.util.List;

/** Traefik, which makes a router of each path of an Ingress. */
public record TraefikController() implements IngressController {
    private static final String PREFIX = "traefik.ingress.kubernetes.io/router.";

    @Override
    public String profile() {
        return "traefik-routers";
    }

    @Override
    public boolean isController(String controller) {
        return controller.equals("traefik.io/ingress-controller");
    }

    @Override
    public boolean isUsualName(String className) {
        return className.contains("traefik");
    }

    @Override
    public boolean servesClassless() {
        return true;
    }

    @Override
    public List<String> listenerNames() {
        return List.of("web", "websecure");
    }

    @Override
    public List<Key> keys(IngressPart ingress) {
        return !ingress.annotations().has(PREFIX + "entrypoints")
                ? List.of()
                : entry(ingress).unusual().stream().map(Key::listed).toList();
    }

    @Override
    public boolean mayServe(IngressPart ingress, Listener listener) {
        return entry(ingress).asksFor(listener);
    }

    @Override
    public List<Route> routes(IngressGateway gateway, IngressPart ingress) {
        return new Routers(gateway).routes(ingress.ref(), routers(ingress), ingress.tls());
    }

    @Override
    public void link(IngressGateway gateway, IngressPart ingress, Links links) {
        new Routers(gateway).link(routers(ingress), links);
    }

    @Override
    public List<Gateway> presumed(IngressGateway gateway) {
        return new Routers(gateway).presumed();
    }

    private static TraefikRouter.Entry entry(IngressPart ingress) {
        TextMap own = ingress.annotations();
        return new TraefikRouter.Entry(
                own.list(PREFIX + "entrypoints"),
                own.flag(PREFIX + "tls", false)
                        || own.values().keySet().stream().anyMatch(name -> name.startsWith(PREFIX + "tls.")),
                TraefikReader.qualified(
                        own.get(PREFIX + "tls.options"), ingress.ref().namespace()));
    }

    static List<TraefikRouter> routers(IngressPart ingress) {
        TextMap own = ingress.annotations();
        IngressPath fallback = ingress.fallback();
        return (fallback != null && ingress.isCatchAll() ? List.of(fallback) : ingress.paths())
                .stream()
                        .map(path -> TraefikRouter.of(
                                RuleDraft.of(path.written()),
                                text(path, own),
                                ingress.isCatchAll() ? Integer.MIN_VALUE : own.number(PREFIX + "priority", 0),
                                List.of(path.portName()),
                                entry(ingress),
                                own.list(PREFIX + "middlewares"),
                                List.of()))
                        .toList();
    }

    private static String text(IngressPath path, TextMap own) {
        String matcher = switch (path.type()) {
            case EXACT -> "Path";
            case PREFIX -> "PathPrefix";
            case IMPLEMENTATION_SPECIFIC ->
                own.has(PREFIX + "pathmatcher") ? own.get(PREFIX + "pathmatcher") : "PathPrefix";
        };
        List<String> tests = new ArrayList<>(2);
        if (!path.host().isEmpty()) {
            tests.add("Host(" + quoted(path.host()) + ")");
        }
        if (!path.text().isEmpty()) {
            tests.add(matcher + "(" + quoted(path.text()) + ")");
        }
        return tests.isEmpty() ? "PathPrefix(`/`)" : String.join(" && ", tests);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
