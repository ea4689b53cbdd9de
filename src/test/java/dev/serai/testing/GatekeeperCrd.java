package dev.serai.testing;

import dev.serai.resource.Json;
import java.util.Locale;

/** The CRD that Gatekeeper makes from a ConstraintTemplate. */
final class GatekeeperCrd {
    private static final String VERSION = """
                - name: %s
                  served: true
                  storage: %s
                  subresources: {status: {}}
                  schema:
                    openAPIV3Schema:
                      type: object
                      properties:
                        metadata: {type: object, properties: {name: {type: string, maxLength: 63}}}
                        status: {type: object, x-kubernetes-preserve-unknown-fields: true}
                        spec:
                          type: object
                          properties:
                            enforcementAction: {type: string, default: deny}
                            match: {type: object, x-kubernetes-preserve-unknown-fields: true}
                            parameters: %s
            """;

    private GatekeeperCrd() {}

    static Json of(String kind, Json parameterSchema) {
        String head = """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata:
                  name: %2$s.constraints.gatekeeper.sh
                  labels: {gatekeeper.sh/constraint: "yes"}
                spec:
                  group: constraints.gatekeeper.sh
                  scope: Cluster
                  names: {kind: %1$s, plural: %2$s, singular: %2$s, categories: [constraint, constraints]}
                  versions:
                """.formatted(kind, kind.toLowerCase(Locale.ROOT));
        return Documents.parse(head
                        + VERSION.formatted("v1beta1", true, parameterSchema)
                        + VERSION.formatted("v1alpha1", false, parameterSchema))
                .get(0);
    }
}
