- route:
    id: tls-policy
    description: Accepts or refuses each GatewayTLSPolicy; where two disagree, the older one wins
    from:
      uri: cluster:watch
      parameters:
        kind: GatewayTLSPolicy.gateway.flomesh.io
      steps:
        - filter:
            id: only-staying-policies
            description: A policy that is being deleted gets no verdict
            method: {ref: tlsPolicy, method: isStaying}
            steps:
              - setVariable:
                  id: read-target
                  description: Take the Gateway's namespace and name from targetRef
                  name: target
                  method: {ref: tlsPolicy, method: target}

              - to:
                  id: get-gateway
                  description: Look up the Gateway and the state of its listeners
                  uri: cluster:get
                  parameters:
                    kind: Gateway.gateway.networking.k8s.io
                    namespace: ${variable.target.namespace}
                    name: ${variable.target.name}
                  variableReceive: gateway

              - to:
                  id: list-grants
                  description: Look up who may reach the Gateway from another namespace
                  uri: cluster:list
                  parameters:
                    kind: ReferenceGrant.gateway.networking.k8s.io
                    namespace: ${variable.target.namespace}
                  variableReceive: grants

              - to:
                  id: list-rivals
                  description: Look up the policies that name the same Gateway
                  uri: cluster:list
                  parameters:
                    kind: GatewayTLSPolicy.gateway.flomesh.io
                    field: spec.targetRef.name
                    value: ${variable.target.name}
                  variableReceive: rivals

              - bean:
                  id: judge-policy
                  description: Decide Accepted by hearing the Gateway's policies, oldest first
                  ref: tlsPolicy
                  method: judge

              - to:
                  id: write-policy-status
                  description: Write the verdict, if it changed
                  uri: cluster:status

- route:
    id: tls-hand-over
    description: Publishes which listeners must ask for a client certificate
    from:
      uri: cluster:watch
      parameters:
        batch: true
        kinds: >-
          GatewayTLSPolicy.gateway.flomesh.io,
          Gateway.gateway.networking.k8s.io,
          ReferenceGrant.gateway.networking.k8s.io
        interval: 500
      steps:
        - to:
            id: get-published-tls
            description: Look up what is in force, so that a malformed policy cannot turn it off
            uri: cluster:get
            parameters:
              kind: ConfigMap
              namespace: "{{operator-namespace}}"
              name: gateway-tls
            variableReceive: published

        - bean:
            id: work-out-mtls
            description: Give each Gateway that has an accepted policy one JSON text
            ref: tlsPolicy
            method: effective

        - setBody:
            id: build-tls-config-map
            description: Put the texts into a ConfigMap
            language:
              language: manifest
              expression: |
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  namespace: "{{operator-namespace}}"
                  name: gateway-tls
                data: ${body}

        - to:
            id: publish-tls
            description: Write it if it changed; a key that is no longer among the texts goes
            uri: cluster:apply
            parameters:
              kind: ConfigMap
              namespace: "{{operator-namespace}}"
              name: gateway-tls
              whole: data
