# yaml-language-server: $schema=../../schemas/route.schema.json
- route:
    id: default-rate-limit
    description: Keeps a default RateLimitPolicy for each Gateway in a Namespace labelled example.com/rate-limit=default
    from:
      uri: cluster:watch
      parameters:
        kind: Gateway.gateway.networking.k8s.io
      steps:
        - to:
            id: get-gateway-namespace
            description: Look up the Namespace; a change to its labels brings another pass
            uri: cluster:get
            parameters:
              kind: Namespace
              name: ${header.CamelClusterNamespace}
            variableReceive: namespace

        - filter:
            id: only-labelled-namespaces
            description: Elsewhere nothing is applied, so a policy from before is deleted
            simple: ${variable.namespace[metadata]?[labels]?[example.com/rate-limit]} == 'default'
            steps:
              - setBody:
                  id: build-default-limit
                  description: A default, which a route's own policy replaces
                  language:
                    language: manifest
                    expression: |
                      metadata:
                        name: ${header.CamelClusterName}-default
                      spec:
                        targetRef:
                          group: gateway.networking.k8s.io
                          kind: Gateway
                          name: ${header.CamelClusterName}
                        defaults:
                          strategy: atomic
                          limits:
                            default:
                              rates:
                                - limit: {{requests-per-minute:600}}
                                  window: 1m

              - to:
                  id: keep-default-limit
                  description: Create it, repair it, and delete it with the Gateway
                  uri: cluster:apply
                  parameters:
                    kind: RateLimitPolicy.kuadrant.io
                    owned: true
