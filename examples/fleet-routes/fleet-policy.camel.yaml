# yaml-language-server: $schema=../../schemas/route.schema.json
# Keeps a ValidatingAdmissionPolicy on every production member, and takes it from one that is no longer. Needs --fleet.
- route:
    id: fleet-policy
    from:
      uri: cluster:members
      parameters: {selector: env=prod}
      steps:
        - setBody:
            language:
              language: manifest
              expression: |
                metadata: {name: few-replicas}
                spec:
                  matchConstraints:
                    resourceRules:
                      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE]}
                  validations:
                    - expression: object.spec.replicas <= 50
                      message: ${header.CamelClusterName} allows 50 replicas at most
        - to:
            uri: cluster:apply
            parameters: {cluster: member, kind: ValidatingAdmissionPolicy.admissionregistration.k8s.io, owned: true}
        - setBody:
            language:
              language: manifest
              expression: "{metadata: {name: few-replicas}, spec: {policyName: few-replicas, validationActions: [Deny]}}"
        - to:
            uri: cluster:apply
            parameters: {cluster: member, kind: ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io, owned: true}
