package dev.serai.traffic;

import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.resource.Json;
import dev.serai.sandbox.FreePort;
import dev.serai.topology.Sketch;
import dev.serai.traffic.RandomIngresses.Entry;
import dev.serai.traffic.RandomIngresses.Ingress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Serai's answers for ingress-nginx against a real nginx. The controller does not run: this test lays out servers and
 * locations as its source does, and nginx chooses among them. Each seed has a port.
 */
class NginxLocationsIT {
    private static final String ANNOTATION = "nginx.ingress.kubernetes.io/";
    private static final int INGRESSES = 8;
    private static final int PATHS = 3;
    private static final List<String> PATTERNS =
            List.of("/a(/|$)(.*)", "/([ab])/(b)", "/(.*)(\\.php)$", "/(a)([b-x]+)");

    /** @param rewrite empty for none */
    private record Annotated(Ingress ingress, int day, boolean login, boolean regex, String rewrite) {
        boolean needsRegex() {
            return regex || !rewrite.isEmpty();
        }

        Map<String, Object> sketch() {
            Map<String, Object> annotations = new TreeMap<>();
            if (login) {
                annotations.putAll(Map.of(ANNOTATION + "auth-type", "basic", ANNOTATION + "auth-secret", "users"));
            }
            if (regex) {
                annotations.put(ANNOTATION + "use-regex", "true");
            }
            if (!rewrite.isEmpty()) {
                annotations.put(ANNOTATION + "rewrite-target", rewrite);
            }
            Map<String, Object> sketch = new HashMap<>(ingress.spec("nginx"));
            sketch.putAll(Map.of("day", day, "metadata", Map.of("annotations", annotations)));
            return sketch;
        }
    }

    /** @param port 0 for the default backend */
    private record Location(String path, boolean exact, int port, Annotated from) {
        String block(boolean regex) {
            return "location %s { %s %s %s }\n"
                    .formatted(
                            regex ? "~* \"^" + path + "\"" : (exact ? "= " : "") + path,
                            port != 0 && from.login ? "auth_basic users; auth_basic_user_file users;" : "",
                            port == 0 || from.rewrite.isEmpty()
                                    ? ""
                                    : "rewrite \"(?i)" + path + "\" " + from.rewrite + " break;",
                            port == 0 ? "return 404;" : "proxy_pass http://127.0.0.1:" + port + ";");
        }
    }

    @Test
    void theSameLocationWins(@TempDir Path folder) throws IOException {
        Agreement agreement = new Agreement();
        try (EchoBackends backends = new EchoBackends(INGRESSES * PATHS)) {
            for (int seed = 0; seed < Agreement.ROUNDS; seed++) {
                RandomRoutes random = new RandomRoutes(new Random(seed), false);
                List<Annotated> ingresses = ingresses(random, backends.ports(), seed % 2 == 1);
                Map<String, Object> objects = new HashMap<>(Map.of(
                        "IngressClass.networking.k8s.io nginx",
                        Map.of("controller", "k8s.io/ingress-nginx"),
                        "Service n/" + EchoBackends.SERVICE,
                        backends.serviceSpec()));
                ingresses.forEach(
                        each -> objects.put("Ingress.networking.k8s.io n/" + each.ingress.name(), each.sketch()));
                Model model = Sketch.topology(Json.of(objects)).model();
                int port = FreePort.next();
                try (RealGateway nginx =
                        nginx(folder, port, ingresses, backends.ports().get(0))) {
                    nginx.awaitServing(port);
                    for (int i = 0; i < Agreement.REQUESTS; i++) {
                        Request request = random.disguised(random.request(80));
                        agreement.add(seed, model, request, Reply.from(port, request));
                    }
                }
            }
        }
        agreement.assertHolds("nginx", 1);
    }

    /** In the order in which the controller takes them. */
    private static List<Annotated> ingresses(RandomRoutes random, List<Integer> ports, boolean regexes) {
        List<Annotated> ingresses = new ArrayList<>();
        for (int i = 0; i < INGRESSES; i++) {
            boolean regex = regexes && random.oneIn(4);
            ingresses.add(new Annotated(
                    new RandomIngresses(random)
                            .ingress("r" + i, ports.subList(i * PATHS, (i + 1) * PATHS), regex ? PATTERNS : List.of()),
                    1 + random.random().nextInt(3),
                    random.oneIn(4),
                    regex,
                    regex && random.oneIn(2) ? "/to/$2" : regexes && random.oneIn(8) ? "/to" : ""));
        }
        ingresses.sort(Comparator.comparing(Annotated::day)
                .thenComparing(each -> each.ingress.name(), Comparator.reverseOrder()));
        return ingresses;
    }

    private static RealGateway nginx(Path folder, int port, List<Annotated> ingresses, int ready) throws IOException {
        StringBuilder text = new StringBuilder(
                "daemon off; master_process off; pid pid; error_log stderr warn; events {}\nhttp { access_log off;\n");
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .forEach(name -> text.append(name + "_temp_path temp;\n"));
        String listen = "server { listen 127.0.0.1:" + port;
        text.append(
                listen + "; server_name ready.example; location / { proxy_pass http://127.0.0.1:" + ready + "; } }\n");
        Map<String, List<Annotated>> byHost = new TreeMap<>(Map.of("", new ArrayList<>()));
        ingresses.forEach(each -> byHost.computeIfAbsent(each.ingress.host(), host -> new ArrayList<>())
                .add(each));
        byHost.forEach((host, own) -> {
            String name = host.startsWith("*") ? "~^[\\w-]+" + host.substring(1).replace(".", "\\.") + "$" : host;
            text.append(listen + (host.isEmpty() ? " default_server" : "; server_name " + name) + ";\n");
            List<Location> locations = locations(own);
            boolean regex = locations.stream().anyMatch(location -> location.port != 0 && location.from.needsRegex());
            locations.forEach(location -> text.append(location.block(regex)));
            text.append("}\n");
        });
        Files.writeString(folder.resolve("users"), Reply.USER + ":{PLAIN}" + Reply.PASSWORD + "\n");
        Files.writeString(folder.resolve("nginx.conf"), text + "}\n");
        return RealGateway.start(
                "nginx", folder, Map.of(), List.of("-p", folder.toString(), "-e", "stderr", "-c", "nginx.conf"));
    }

    private static List<Location> locations(List<Annotated> ingresses) {
        Map<List<Object>, Location> written = new LinkedHashMap<>();
        written.put(List.of("/", false), new Location("/", false, 0, null));
        for (Annotated each : ingresses) {
            for (Entry entry : each.ingress.entries()) {
                Location location = new Location(entry.path(), entry.type().equals("Exact"), entry.port(), each);
                written.merge(
                        List.of(location.path, location.exact),
                        location,
                        (older, newer) -> older.port == 0 ? newer : older);
            }
        }
        List<Location> locations = new ArrayList<>();
        written.values().stream()
                .sorted(Comparator.comparing((Location location) -> location.path.length())
                        .thenComparing(Location::path)
                        .reversed())
                .forEach(location -> {
                    boolean split = !location.exact && !location.path.equals("/") && !location.from.needsRegex();
                    locations.add(
                            split
                                    ? new Location(
                                            location.path.replaceFirst("/?$", "/"), false, location.port, location.from)
                                    : location);
                    if (split && !written.containsKey(List.of(location.path, true))) {
                        locations.add(new Location(location.path, true, location.port, location.from));
                    }
                });
        return locations;
    }
}
