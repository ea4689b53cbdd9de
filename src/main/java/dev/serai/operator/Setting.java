package dev.serai.operator;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;

/** Every setting of Serai's own, with its default and what it may hold. A flag of the same name sets it too. */
public enum Setting {
    OPERATOR_NAMESPACE("operator-namespace", "serai-system", Form.NAMESPACE),
    ROUTES("routes", "", Form.ANY),
    JOBS("jobs", "", Form.ANY),
    LIBS("libs", "", Form.ANY),
    CONTROLLER_NAME("controller-name", "serai.dev/gateway-controller", Form.CONTROLLER),
    MESH_NAMESPACE("mesh-namespace", "", Form.ANY),
    CONSTRAINT_NAMESPACE("constraint-namespace", "", Form.NAMESPACE),
    CLUSTER_NAME("cluster-name", "", Form.NAME),
    USER_KUBECONFIG("user-kubeconfig", "", Form.ANY),
    FLEET("fleet", "", Form.SOURCES),
    FLEET_NAMESPACE("fleet-namespace", "", Form.NAME),
    FLEET_COMMANDS("fleet.allow-commands", "", Form.ANY),
    FLEET_HUB("fleet.hub", "", Form.LABEL),
    BIND("bind", "127.0.0.1", Form.ANY),
    WEBHOOK_PORT("webhook-port", "8443", Form.PORT),
    ADMIN_PORT("admin-port", "8080", Form.PORT),
    CONSOLE_PORT("console-port", "8081", Form.PORT),
    WEBHOOK_CERT_DIR("webhook-cert-dir", "", Form.ANY),
    LEADER_ELECT("leader-elect", "false", Form.FLAG),
    DRY_RUN("dry-run", "false", Form.FLAG),
    LOG_LEVEL("log-level", "", Form.LEVEL),
    TRACE_DERIVED("trace-derived-values", "false", Form.FLAG),
    STUCK_SECONDS("stuck-seconds", "600", Form.COUNT),
    PASS_SECONDS("pass-seconds", "", Form.COUNT_OR_NONE),
    SUPPORTED_VERSIONS("gateway-class.supported-versions", "v1.0,v1.1,v1.2,v1.3,v1.4,v1.5,v1.6", Form.MINORS),
    CONTROLLER_ALIASES("topology.controller-aliases", "", Form.ALIASES),
    ISTIO_ROOT_NAMESPACE("topology.istio-root-namespace", "istio-system", Form.NAMESPACE),
    REQUIRE_GRANT("tls-policy.require-grant", "true", Form.FLAG),
    ADOPT("constraint-sync.adopt", "false", Form.FLAG),
    MESH_V1_VERSION("mesh-webhook.v1-version", "v1.1", Form.WORD),
    MESH_V2_VERSION("mesh-webhook.v2-version", "v2.5", Form.WORD),
    MESH_PROFILE("mesh-webhook.profile", "default", Form.WORD);

    private enum Form {
        ANY(".*", "on one line"),
        WORD("\\S+", "one word"),
        FLAG("(?i)true|false", "true or false"),
        COUNT("[1-9]\\d{0,8}", "a positive whole number"),
        COUNT_OR_NONE("([1-9]\\d{0,8})?", "a positive whole number"),
        PORT("\\d{1,4}|[1-5]\\d{4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5]", "a port from 0 to 65535"),
        NAMESPACE("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", "the name of a namespace"),
        NAME("([a-z0-9][a-z0-9.-]*)?", "the name of an object"),
        CONTROLLER("[a-z0-9.-]+/\\S+", "a domain and a path, such as example.com/controller"),
        ALIASES(
                "( *[^\\s,=]+/[^\\s,=]+ *= *[^\\s,=]+/[^\\s,=]+ *(,|$))*",
                "a list such as example.com/mesh=istio.io/gateway-controller"),
        SOURCES("( *(argocd|capi|kubermatic|secrets) *(,|$))*", "some of argocd, capi, kubermatic and secrets"),
        LABEL(
                "([a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?)?",
                "a name of at most 63 lower-case letters, digits, dots and dashes"),
        LEVEL("(?i)|error|warn|info|debug", "error, warn, info or debug"),
        MINORS("v\\d+\\.\\d+( *, *v\\d+\\.\\d+)*", "a list such as v1.2,v1.3");

        private final String pattern;
        private final String description;

        Form(String pattern, String description) {
            this.pattern = pattern;
            this.description = description;
        }
    }

    private final String key;
    private final String fallback;
    private final Form form;

    Setting(String key, String fallback, Form form) {
        this.key = key;
        this.fallback = fallback;
        this.form = form;
    }

    public String key() {
        return key;
    }

    String fallback() {
        return fallback;
    }

    void check(String value) {
        if (!value.matches(form.pattern)) {
            throw new CannotRunException(
                    "The setting " + key + " must be " + form.description + ", not " + Text.quote(value) + ".");
        }
    }
}
