package dev.serai.cluster.kubeconfig;

import dev.serai.manifests.DataFile;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Pem;
import dev.serai.resource.Text;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A program that gives credentials, by the protocol of {@code client.authentication.k8s.io}.
 *
 * @param cluster what the program is told of the cluster; absent unless it asks
 */
record ExecPlugin(
        List<String> command,
        Map<String, String> environment,
        String apiVersion,
        String interactiveMode,
        Json cluster,
        String installHint,
        boolean ofMember)
        implements Login {
    private static final String GROUP = "client.authentication.k8s.io";
    private static final String KIND = "ExecCredential";
    private static final Set<String> EXEC_FIELDS =
            Set.of("command", "args", "env", "apiVersion", "interactiveMode", "provideClusterInfo", "installHint");
    private static final Duration UNATTENDED = Duration.ofMinutes(3);
    /** Shorter, since others wait for its place. */
    private static final Duration OF_MEMBER = Duration.ofSeconds(30);

    private static final Duration ATTENDED = Duration.ofMinutes(15);

    static ExecPlugin of(KubeconfigEntry user, Json clusterInfo, Permissions permissions) {
        Json exec = user.get("exec");
        Json program = exec.get("command");
        if (!permissions.commands().test(program.text())) {
            throw exec.malformed("runs " + Text.quote(program.text())
                    + ", which is not allowed here; give a token or a client certificate");
        }
        KubeconfigEntry.requireKnown(exec, EXEC_FIELDS);
        if (program.text().isEmpty()) {
            throw program.malformed("is missing; name the plugin");
        }
        String apiVersion = oneOf(exec.get("apiVersion"), "", GROUP + "/v1", GROUP + "/v1beta1");
        String usualMode = apiVersion.endsWith("beta1") ? "IfAvailable" : "";
        List<String> command = new ArrayList<>();
        // A bare name is looked for on the PATH.
        boolean bare = !program.text().contains("/") && !program.text().contains(File.separator);
        command.add(
                bare || !permissions.files()
                        ? program.text()
                        : user.path(program).toString());
        command.addAll(exec.get("args").texts());
        return new ExecPlugin(
                command,
                environment(exec.get("env")),
                apiVersion,
                oneOf(exec.get("interactiveMode"), usualMode, "Never", "IfAvailable", "Always"),
                exec.get("provideClusterInfo").bool() ? clusterInfo : Json.ABSENT,
                exec.get("installHint").text(),
                !permissions.files());
    }

    private static String oneOf(Json field, String usual, String... allowed) {
        String value = field.text().isEmpty() ? usual : field.text();
        if (!List.of(allowed).contains(value)) {
            throw field.malformed((value.isEmpty() ? "is missing" : "is " + Text.quote(value)) + "; give one of "
                    + String.join(", ", allowed));
        }
        return value;
    }

    private static Map<String, String> environment(Json variables) {
        Map<String, String> environment = new LinkedHashMap<>();
        for (Json variable : variables.items()) {
            String name = variable.get("name").text();
            String value = variable.get("value").text();
            if (!name.matches("[^=\0]+") || value.indexOf('\0') >= 0) {
                throw variable.malformed("is not a valid variable; give it a name and a value");
            }
            environment.put(name, value);
        }
        return environment;
    }

    /** The {@code spec.cluster} of the program's input. */
    static Json clusterInfo(KubeconfigEntry cluster, Destination destination) {
        Map<String, Object> info = new LinkedHashMap<>();
        for (String field : List.of("server", "tls-server-name", "proxy-url")) {
            if (cluster.has(field)) {
                info.put(field, cluster.get(field).text());
            }
        }
        for (String field : List.of("insecure-skip-tls-verify", "disable-compression")) {
            if (cluster.get(field).bool()) {
                info.put(field, true);
            }
        }
        if (!destination.authorities().named().isEmpty()) {
            byte[] pem = Pem.of(destination.authorities().named()).getBytes(StandardCharsets.UTF_8);
            info.put("certificate-authority-data", Base64.getEncoder().encodeToString(pem));
        }
        cluster.get("extensions").items().stream()
                .filter(extension -> extension.get("name").text().equals(GROUP + "/exec"))
                .forEach(extension ->
                        info.put("config", extension.get("extension").value()));
        return Json.of(info);
    }

    @Override
    public Credentials obtain() {
        boolean interactive = !ofMember && !interactiveMode.equals("Never") && System.console() != null;
        if (!interactive && interactiveMode.equals("Always")) {
            throw failure("has interactiveMode Always, but there is no terminal; run Serai in one");
        }
        Map<String, Object> spec = new LinkedHashMap<>(Map.of("interactive", interactive));
        if (cluster.exists()) {
            spec.put("cluster", cluster.value());
        }
        ProcessBuilder program = new ProcessBuilder(command);
        program.environment().putAll(environment);
        program.environment()
                .put(
                        "KUBERNETES_EXEC_INFO",
                        JsonText.write(Map.of("kind", KIND, "apiVersion", apiVersion, "spec", spec)));
        try {
            return credentials(
                    PluginRun.output(program, interactive, interactive ? ATTENDED : ofMember ? OF_MEMBER : UNATTENDED));
        } catch (PluginRun.Failure e) {
            throw failure(e.getMessage() + "; try it with kubectl");
        } catch (IOException e) {
            String hint = installHint.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
            throw failure("cannot be started; install it, or correct exec.command"
                    + (hint.isEmpty() ? "" : " (" + Text.cut(hint, 600) + ")"));
        } catch (MalformedException e) {
            throw failure("gave no credentials: " + (e.path().isEmpty() ? "its output " : "") + e.getMessage()
                    + "; try it with kubectl");
        }
    }

    private Credentials credentials(byte[] output) {
        Json answer = answer(output);
        for (Map.Entry<String, String> type : List.of(Map.entry("kind", KIND), Map.entry("apiVersion", apiVersion))) {
            if (!answer.get(type.getKey()).text().equals(type.getValue())) {
                throw answer.get(type.getKey()).malformed("must be " + type.getValue());
            }
        }
        Json status = answer.get("status");
        Json token = status.get("token");
        KubeconfigEntry.Content chain = content(status.get("clientCertificateData"));
        KubeconfigEntry.Content key = content(status.get("clientKeyData"));
        boolean certified = !chain.text().isEmpty() || !key.text().isEmpty();
        if (token.text().isEmpty() && !certified) {
            throw status.malformed("has neither a token nor a certificate");
        }
        return new Credentials(
                token.text().isEmpty() ? "" : Credentials.bearer(token.path(), token.text()),
                certified ? Optional.of(Credentials.Certificate.of(chain, key)) : Optional.empty(),
                expiry(status.get("expirationTimestamp")));
    }

    private static Json answer(byte[] output) {
        try {
            return DataFile.documents("output", output).stream()
                    .findFirst()
                    .orElseThrow(() -> new MalformedException("", "is empty"));
        } catch (CannotRunException e) {
            throw new MalformedException("", "is not JSON");
        }
    }

    private static KubeconfigEntry.Content content(Json field) {
        return new KubeconfigEntry.Content(field.path(), field.text());
    }

    private static Instant expiry(Json field) {
        try {
            return field.exists() ? OffsetDateTime.parse(field.text()).toInstant() : Instant.MAX;
        } catch (DateTimeParseException e) {
            throw field.malformed("is not an RFC 3339 time");
        }
    }

    private CannotRunException failure(String what) {
        return new CannotRunException(Text.line("The kubeconfig's " + this + " " + what + "."));
    }

    /** Leaves out the arguments and the environment, which may hold secrets. */
    @Override
    public String toString() {
        return "exec plugin " + command.get(0);
    }
}
