package dev.serai.cli;

import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that the commands which run routes share. Any flag of the command that names a setting counts. */
final class SettingOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--operator-namespace",
            paramLabel = "NAME",
            description = "Where Serai keeps its own objects. Default: OPERATOR_NAMESPACE, the pod's, serai-system.")
    String operatorNamespace;

    @Option(names = "--routes", paramLabel = "DIR", description = "Route files to lay over the packed ones.")
    String routes;

    @Option(names = "--jobs", paramLabel = "a,b", description = "Route files to run, by base name. Default: all.")
    String jobs;

    @Option(names = "--libs", paramLabel = "DIR", description = "Jars of further Camel components.")
    String libs;

    @Option(
            names = "--controller-name",
            paramLabel = "NAME",
            description = "Whose GatewayClasses to judge. Default: serai.dev/gateway-controller.")
    String controllerName;

    @Option(
            names = "--mesh-namespace",
            paramLabel = "NAME",
            description = "The only namespace whose meshes get defaults. Default: WATCH_NAMESPACE, or all.")
    String meshNamespace;

    @Option(
            names = "--constraint-namespace",
            paramLabel = "NAME",
            description = "Where the Constraints are. Default: the operator namespace.")
    String constraintNamespace;

    @Option(
            names = "--cluster-name",
            paramLabel = "NAME",
            description = "The Kubermatic Cluster whose pause stops the constraint sync.")
    String clusterName;

    @Option(
            names = "--fleet",
            paramLabel = "a,b",
            description = "Where member clusters are listed: argocd, capi, kubermatic, secrets. Default: no fleet.")
    String fleet;

    @Option(
            names = "--fleet-namespace",
            paramLabel = "NAME",
            description = "The only namespace in which members are looked for. Default: each source's own.")
    String fleetNamespace;

    @Option(names = "-p", paramLabel = "KEY=VALUE", description = "Any setting, a route's own too.")
    private Map<String, String> properties = new LinkedHashMap<>();

    Settings resolve() {
        return resolve(Map.of());
    }

    /** @param imposed what the command itself decides, over every flag */
    Settings resolve(Map<Setting, String> imposed) {
        return resolveKeys(imposed.entrySet().stream()
                .collect(Collectors.toMap(each -> each.getKey().key(), Map.Entry::getValue)));
    }

    /** As {@link #resolve(Map)}, for any keys. */
    Settings resolveKeys(Map<String, String> imposed) {
        Map<String, String> given = new HashMap<>(properties);
        for (Setting setting : Setting.values()) {
            OptionSpec flag = command.commandLine().getParseResult().matchedOption("--" + setting.key());
            if (flag != null) {
                given.put(setting.key(), String.valueOf(flag.<Object>getValue()));
            }
        }
        given.putAll(imposed);
        return new Settings(given);
    }
}
