- route:
    id: tls-policy
    description: Accepts or refuses each GatewayTLSPolicy; where two disagree, the older one wins
    from:
      uri: cluster:watch
      parameters:
        kind: GatewayTLSPolicy.gateway.flomesh.io
        deletions: false
      steps:
        - filter:
            id: only-staying-policies
            description: A policy that is being deleted gets no verdict
            method: {ref: tlsPolicy, method: isNotTerminating}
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
                    ignore: >-
                      status.addresses, status.conditions, status.listeners.attachedRoutes,
                      status.listeners.conditions.message, status.listeners.conditions.lastTransitionTime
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
                    field: spec.targetRef.namespace|metadata.namespace,spec.targetRef.name
                    value: ${variable.target.namespace},${variable.target.name}
                    ignore: status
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
        ignore: >-
          status.addresses, status.conditions, status.listeners.attachedRoutes,
          status.listeners.conditions.message, status.listeners.conditions.lastTransitionTime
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

        - to:
            id: list-published-parts
            description: Also what did not fit there
            uri: cluster:list
            parameters:
              kind: ConfigMap
              namespace: "{{operator-namespace}}"
              selector: serai.dev/gateway-tls-part
            variableReceive: publishedParts

        - bean:
            id: work-out-mtls
            description: Give each Gateway that has an accepted policy one JSON text
            ref: tlsPolicy
            method: effective

        - to:
            id: lay-out-texts
            description: Set aside the keys that do not fit into one ConfigMap
            uri: bean:tlsPolicy?method=layOut
            variableReceive: layout

        - split:
            id: write-tls-parts
            description: Write those first, so that a key that moves is never missing
            simple: ${variable.layout.parts}
            stopOnException: true
            steps:
              - setBody:
                  id: build-tls-part
                  description: Put one part into a ConfigMap
                  language:
                    language: manifest
                    expression: |
                      metadata:
                        name: gateway-tls-${body.number}
                        labels:
                          serai.dev/gateway-tls-part: ${body.number}
                      data: ${body.data}

              - to:
                  id: write-tls-part
                  description: Write it if it changed
                  uri: cluster:apply
                  parameters:
                    kind: ConfigMap
                    namespace: "{{operator-namespace}}"
                    selector: serai.dev/gateway-tls-part
                    whole: data

        - setBody:
            id: build-tls-config-map
            description: Put the other texts into the main ConfigMap
            language:
              language: manifest
              expression: |
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  namespace: "{{operator-namespace}}"
                  name: gateway-tls
                data: ${variable.layout.main}

        - to:
            id: publish-tls
            description: Write it if it changed; a key that is no longer among the texts goes
            uri: cluster:apply
            parameters:
              kind: ConfigMap
              namespace: "{{operator-namespace}}"
              name: gateway-tls
              whole: data

        - split:
            id: remove-unused-tls-parts
            description: Remove the parts that hold nothing any more
            simple: ${variable.layout.unused}
            stopOnException: true
            steps:
              - to:
                  id: remove-tls-part
                  description: Remove one part
                  uri: cluster:delete
                  parameters:
                    kind: ConfigMap
                    namespace: "{{operator-namespace}}"
                    selector: serai.dev/gateway-tls-part
