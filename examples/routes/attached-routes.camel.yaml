# yaml-language-server: $schema=../../schemas/route.schema.json
- route:
    id: attached-routes
    description: Refuses an HTTPRoute that no listener would admit
    from:
      uri: cluster:admit
      parameters:
        kind: HTTPRoute.gateway.networking.k8s.io
        path: /validate-httproute
        validating: true
      steps:
        - filter:
            id: only-new-specs
            description: A route whose Gateway has gone must still be able to lose its finalizers
            simple: ${body[spec]} != ${variable.oldObject[spec]}
            steps:
              - to:
                  id: list-gateways
                  description: Look up the Gateways, since a route may name several
                  uri: cluster:list
                  parameters:
                    kind: Gateway.gateway.networking.k8s.io
                  variableReceive: gateways

              - to:
                  id: get-route-namespace
                  description: Look up the Namespace, whose labels a listener may select
                  uri: cluster:get
                  parameters:
                    kind: Namespace
                    name: ${header.CamelClusterNamespace}
                  variableReceive: namespace

              - setVariable:
                  id: find-refusal
                  description: Ask Gateway API's rules of attachment
                  name: refusal
                  method: {ref: attachment, method: refusal}

              - filter:
                  id: only-refused-routes
                  description: One listener that admits it is enough
                  simple: ${variable.refusal} != null
                  steps:
                    - to:
                        id: refuse-route
                        description: Tell its author what to change
                        uri: cluster:deny
                        parameters:
                          message: "No listener would admit this route: ${variable.refusal}"
