package dev.serai.cluster.members;

import dev.serai.cluster.kubeconfig.KubeconfigFile;
import dev.serai.cluster.members.MemberStanding.Held;
import dev.serai.cluster.members.MemberStanding.State;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the keys of Argo CD's cluster Secret into a kubeconfig, field by field. What is not named here is dropped. */
final class ArgoConfig {
    private static final String AWS_PLUGIN = "argocd-k8s-auth";

    private static final List<String> KEYS = List.of(("username password bearerToken disableCompression proxyUrl"
                    + " tlsClientConfig insecure serverName certData keyData caData awsAuthConfig clusterName roleARN profile"
                    + " execProviderConfig command args env apiVersion installHint provideClusterInfo config")
            .split(" "));

    private ArgoConfig() {}

    /** @throws MalformedException that names the field as Argo CD does */
    static String kubeconfig(String server, String text, List<String> commands) {
        if (server.isEmpty()) {
            throw new Held(State.NoCredentials, "its Secret has no key server");
        }
        Json config = Json.of(respelt(parse(text), new LinkedHashMap<>()));
        Json tls = config.get("tlsClientConfig");
        if (tls.get("insecure").bool()) {
            throw tls.get("insecure").malformed("is not allowed here; give caData");
        }
        Map<String, Object> cluster = new LinkedHashMap<>(Map.of("server", server));
        copy(tls.get("serverName"), cluster, "tls-server-name");
        copy(tls.get("caData"), cluster, "certificate-authority-data");
        copy(config.get("proxyUrl"), cluster, "proxy-url");
        cluster.put("disable-compression", config.get("disableCompression").bool());
        Object forPlugin = config.get("execProviderConfig", "config").value();
        if (forPlugin != null) {
            cluster.put(
                    "extensions", List.of(Map.of("name", "client.authentication.k8s.io/exec", "extension", forPlugin)));
        }
        Map<String, Object> user = user(config, commands);
        if (user.isEmpty()) {
            throw new Held(
                    State.NoCredentials,
                    "its config has no credentials, and Serai never lends a member its own account; give a bearerToken and caData");
        }
        return KubeconfigFile.text("argocd", cluster, user, "");
    }

    // The parser's own message would quote the text.
    private static Json parse(String text) {
        try {
            return JsonText.parse(text.isBlank() ? "{}" : text);
        } catch (MalformedException e) {
            throw new MalformedException("config", "is not valid JSON");
        }
    }

    // Go's decoder takes a key in any letter case. Of two spellings the last counts, and two structs are merged.
    private static Map<String, Object> respelt(Json struct, Map<String, Object> into) {
        struct.fields()
                .forEach((key, member) -> KEYS.stream()
                        .filter(name -> name.equalsIgnoreCase(key) && member.exists())
                        .forEach(name -> into.put(
                                name,
                                name.endsWith("Config")
                                        ? respelt(
                                                member, Json.of(into.get(name)).toMap())
                                        : member.value())));
        return into;
    }

    private static Map<String, Object> user(Json config, List<String> commands) {
        Json aws = config.get("awsAuthConfig");
        Json exec = config.get("execProviderConfig");
        if (aws.exists()) {
            requireAllowed(aws, AWS_PLUGIN, commands);
            List<String> arguments = new ArrayList<>(List.of("aws"));
            for (List<String> flag : List.of(
                    List.of("--cluster-name", "clusterName"),
                    List.of("--role-arn", "roleARN"),
                    List.of("--profile", "profile"))) {
                if (!aws.get(flag.get(1)).text().isEmpty()) {
                    arguments.addAll(List.of(flag.get(0), aws.get(flag.get(1)).text()));
                }
            }
            return plugin(Json.of(Map.of(
                    "command", AWS_PLUGIN, "args", arguments, "apiVersion", "client.authentication.k8s.io/v1beta1")));
        }
        if (exec.exists()) {
            requireAllowed(exec, exec.get("command").text(), commands);
            return plugin(exec);
        }
        Map<String, Object> user = new LinkedHashMap<>();
        copy(config.get("bearerToken"), user, "token");
        copy(config.get("username"), user, "username");
        copy(config.get("password"), user, "password");
        copy(config.get("tlsClientConfig", "certData"), user, "client-certificate-data");
        copy(config.get("tlsClientConfig", "keyData"), user, "client-key-data");
        return user;
    }

    private static void requireAllowed(Json field, String command, List<String> commands) {
        if (!commands.contains(command)) {
            throw field.malformed("runs " + Text.quote(command) + ", which is not among fleet.allow-commands");
        }
    }

    private static Map<String, Object> plugin(Json given) {
        Map<String, Object> exec = new LinkedHashMap<>(Map.of("interactiveMode", "Never"));
        List.of("command", "apiVersion", "installHint").forEach(field -> copy(given.get(field), exec, field));
        exec.put("args", given.get("args").texts());
        exec.put("provideClusterInfo", given.get("provideClusterInfo").bool());
        exec.put(
                "env",
                given.get("env").textFields().entrySet().stream()
                        .map(each -> Map.of("name", each.getKey(), "value", each.getValue()))
                        .toList());
        return Map.of("exec", exec);
    }

    private static void copy(Json from, Map<String, Object> to, String field) {
        if (!from.text().isEmpty()) {
            to.put(field, from.text());
        }
    }
}
