package dev.serai.operator;

import dev.serai.camel.routes.IntegrationFile;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings that an Integration gives its pods, less those that make sense only in one. */
final class IntegrationSettings {
    private static final Set<Setting> OF_A_POD =
            EnumSet.of(Setting.ROUTES, Setting.LIBS, Setting.LEADER_ELECT, Setting.BIND, Setting.USER_KUBECONFIG);
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\??([\\w.-]+)");

    private IntegrationSettings() {}

    static Map<String, String> of(IntegrationFile integration) {
        Map<String, String> settings = new HashMap<>(integration.properties());
        if (!integration.namespace().isEmpty()) {
            settings.putIfAbsent(Setting.OPERATOR_NAMESPACE.key(), integration.namespace());
        }
        // A variable's name does not tell a dot from a dash, so the keys come from those who read them.
        Stream.concat(
                        Arrays.stream(Setting.values()).map(Setting::key),
                        Stream.concat(integration.inline().stream(), integration.mounted().stream())
                                .flatMap(
                                        file -> PLACEHOLDER.matcher(file.text()).results())
                                .map(found -> found.group(1)))
                .forEach(key -> Optional.ofNullable(integration.environment().get(Settings.variable(key)))
                        .ifPresent(value -> settings.put(key, value)));
        OF_A_POD.forEach(setting -> settings.remove(setting.key()));
        return settings;
    }
}
