package dev.serai.cli;

import dev.serai.camel.routes.RouteFolder;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.operator.EventLoops;
import dev.serai.operator.Operator;
import dev.serai.operator.Server;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.sandbox.ControlPlane;
import dev.serai.sandbox.Crds;
import dev.serai.sandbox.FreePort;
import dev.serai.sandbox.Programs;
import dev.serai.sandbox.Sandbox;
import dev.serai.sandbox.SandboxFleet;
import io.vertx.core.Vertx;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "sandbox", description = "Runs the operator and an example on a throwaway API server of its own.")
final class SandboxCommand implements Callable<Integer> {
    private static final String WELCOME = """

            The sandbox is up, with examples/shop in it. Ctrl-C removes it.
            In another terminal, these lines give you a kubectl that talks to it:

              export KUBECONFIG=%s
              export PATH=%s:"$PATH"

            Console: http://127.0.0.1:%d

            1. Two TLS policies disagree. Delete the winner, look again, and the other is accepted:
                 kubectl -n edge get gatewaytlspolicies -o 'custom-columns=NAME:.metadata.name,VERDICT:..reason'
                 kubectl -n edge delete gatewaytlspolicy partner-mtls
            2. Break the Envoy settings, and their GatewayClass says what is wrong:
                 kubectl -n edge patch contourdeployment envoy --type merge -p '{"spec":{"envoy":{"logLevel":"loud"}}}'
                 kubectl describe gatewayclass contour
            3. One route gets no traffic. Ask why:
                 ./serai explain httproute/reviews -n shop
            4. Follow a request, and list what needs no login:
                 ./serai request POST https://pay.shop.example.com/orders
                 ./serai exposure --without authentication
            """;

    private static final String FLEET = """
            4. A ConstraintSet is on its way to %d members, and the first enforces it. Let every member enforce it:
                 kubectl -n %s get constraintsets
                 kubectl -n %<s patch constraintset owners --type merge -p '{"spec":{"enforceSelector":{}}}'
               Their Gatekeeper is a stand-in that runs no Rego. Look at each:""";
    private static final int MOST_MEMBERS = 8;

    private final CountDownLatch signalled = new CountDownLatch(1);

    @Spec
    private CommandSpec spec;

    @Mixin
    private SettingOptions options;

    @Mixin
    private PortOptions ports;

    @Option(
            names = "--crds",
            paramLabel = "DIR",
            description = "Real CRDs to install. Default: stand-ins that take any field.")
    private @Nullable Path crds;

    @Option(
            names = "--members",
            paramLabel = "N",
            description = "Also starts a fleet of that many API servers, up to 8, and an example ConstraintSet.")
    private int members;

    @Override
    public Integer call() throws InterruptedException {
        Settings settings = settings();
        Logs.configure(settings, "info");
        Map<Kind, Json> definitions = crds == null ? Crds.standIns() : Crds.from(crds);
        Stream.of(SandboxFleet.definition(), Crds.invariants())
                .forEach(crd -> definitions.put(KindInfo.definedBy(crd), crd));
        Programs programs = Programs.find(System.getenv());
        try (Server server = new Server(settings, ConsoleAnswers::of)) {
            ControlPlane plane = server.own(new ControlPlane(programs));
            SandboxFleet fleet = server.own(new SandboxFleet(programs, members));
            Thread onSignal = Serai.onSignal(() -> {
                signalled.countDown();
                server.close();
            });
            try {
                LoggerFactory.getLogger("serai").info("Starting etcd and kube-apiserver from {}", programs.folder());
                plane.start();
                Sandbox.furnish(
                        plane,
                        definitions.values(),
                        List.of(settings.operatorNamespace(), settings.text(Setting.CONSTRAINT_NAMESPACE)));
                if (members > 0) {
                    Vertx loops = EventLoops.start();
                    fleet.open(
                            plane.admin(),
                            settings.operatorNamespace(),
                            kubeconfig -> new ApiServer(Kubeconfig.load(kubeconfig, null), loops));
                }
                Sandbox sandbox = open(settings, server, plane);
                welcome(plane, programs, server.ports().console());
                welcome(fleet, settings.operatorNamespace());
                while (!signalled.await(100, TimeUnit.MILLISECONDS)) {
                    sandbox.catchUp();
                    fleet.catchUp();
                }
            } catch (RuntimeException e) {
                // A terminal sends Ctrl-C to etcd too, which may be gone before this JVM hears of it.
                if (!signalled.await(1, TimeUnit.SECONDS)) {
                    Runtime.getRuntime().removeShutdownHook(onSignal);
                    throw e;
                }
            }
        }
        return 0;
    }

    // The environment may hold a real installation's settings. None may lead to its clusters or off loopback.
    private Settings settings() {
        Map<Setting, String> imposed = new EnumMap<>(Map.of(
                Setting.USER_KUBECONFIG, "",
                Setting.BIND, "127.0.0.1",
                Setting.WEBHOOK_PORT, Objects.requireNonNullElse(ports.webhookPort, "0"),
                Setting.WEBHOOK_CERT_DIR, "",
                Setting.LEADER_ELECT, "false",
                Setting.DRY_RUN, "false"));
        if (members < 0 || members > MOST_MEMBERS) {
            throw new CannotRunException("--members must be from 0 to " + MOST_MEMBERS + ", since each takes 400 MB.");
        }
        if (members > 0) {
            imposed.putAll(Map.of(Setting.FLEET, "secrets", Setting.FLEET_NAMESPACE, ""));
        }
        Settings wished = options.resolve(imposed);
        if (wished.list(Setting.JOBS).isEmpty()) {
            imposed.put(Setting.JOBS, String.join(",", RouteFolder.EVERY_JOB));
        }
        // A port that a flag names is used or refused; any other gives way to a free one.
        if (ports.adminPort == null) {
            imposed.put(Setting.ADMIN_PORT, Integer.toString(FreePort.preferring(wished.number(Setting.ADMIN_PORT))));
        }
        if (ports.consolePort == null) {
            imposed.put(
                    Setting.CONSOLE_PORT, Integer.toString(FreePort.preferring(wished.number(Setting.CONSOLE_PORT))));
        }
        return options.resolve(imposed);
    }

    private static Sandbox open(Settings settings, Server server, ControlPlane plane) throws InterruptedException {
        server.start(Kubeconfig.load(plane.kubeconfig(ControlPlane.User.SERAI), null));
        server.awaitReady();
        Operator operator = server.operator();
        Sandbox sandbox = new Sandbox(
                plane,
                operator.component().clusters().named("home"),
                operator.admissions(),
                settings.operatorNamespace(),
                server.ports().webhook());
        sandbox.openShop(settings.text(Setting.CONTROLLER_NAME), settings.text(Setting.CONSTRAINT_NAMESPACE));
        operator.awaitRest();
        return sandbox;
    }

    private void welcome(ControlPlane plane, Programs programs, int consolePort) {
        String kubeconfig = quoted(plane.kubeconfig(ControlPlane.User.ADMIN).toString());
        String path = quoted(programs.folder().toString());
        spec.commandLine().getOut().println(WELCOME.formatted(kubeconfig, path, consolePort));
    }

    private void welcome(SandboxFleet fleet, String namespace) {
        if (members > 0) {
            PrintWriter out = spec.commandLine().getOut();
            out.println(FLEET.formatted(members, namespace));
            fleet.kubeconfigs()
                    .forEach(file -> out.println(
                            "     kubectl --kubeconfig " + quoted(file.toString()) + " get constraints -o yaml"));
        }
    }

    private static String quoted(String word) {
        return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
