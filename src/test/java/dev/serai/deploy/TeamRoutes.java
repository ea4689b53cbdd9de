package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A team's folder: a controller with a Kamelet and a setting, and a webhook. */
final class TeamRoutes {
    static final String QUOTA = """
            # Each team's namespace gets a quota.
            - route:
                id: quota
                from:
                  uri: cluster:watch
                  parameters: {kind: Namespace, selector: example.com/team, deletions: false}
                  steps:
                    - kamelet: {name: pods, parameters: {count: '{{most-pods}}'}}
                    - to: cluster:apply?kind=ResourceQuota&owned=true
            - route:
                id: no-unlimited
                from:
                  uri: "cluster:admit"
                  parameters: {kind: LimitRange, path: /limits, validating: true}
                  steps:
                    - to: cluster:deny?message=Use the quota
            """;
    private static final String PODS = """
            apiVersion: camel.apache.org/v1
            kind: Kamelet
            metadata: {name: pods}
            spec:
              definition: {required: [count], properties: {count: {type: integer}}}
              template:
                from:
                  uri: kamelet:source
                  steps:
                    - setBody:
                        jq: '{metadata: {namespace: .metadata.name, name: "pods"}, spec: {hard: {pods: "{{count}}"} } }'
            """;

    private TeamRoutes() {}

    /** What {@code serai routes integration} prints for it. */
    static String integration(Path folder, String namespace, String image) throws IOException {
        return integration(folder, namespace, image, "");
    }

    /** @param head put before the routes, which are saved as an editor on Windows might */
    static String integration(Path folder, String namespace, String image, String head) throws IOException {
        Files.writeString(folder.resolve("quota.camel.yaml"), "\uFEFF" + head + QUOTA.replace("\n", " \r\n"));
        Files.writeString(folder.resolve("pods.kamelet.yaml"), PODS);
        Invocation printed = Invocation.of(
                "routes",
                "integration",
                folder,
                "--image",
                image,
                "--operator-namespace",
                namespace,
                "-p",
                "most-pods=7");
        assertThat(printed.status()).as(printed.err()).isZero();
        return printed.out();
    }
}
