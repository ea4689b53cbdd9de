# yaml-language-server: $schema=../../schemas/test.schema.json
routes: .
jobs: gateway-class
manifests:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: GatewayClass
    metadata: {name: edge}
    spec: {controllerName: serai.dev/gateway-controller}
expect:
  findings: {object: GatewayClass edge, reason: NoOwner, severity: error}
steps:
  - name: a class with an owner is accepted
    apply:
      - apiVersion: gateway.networking.k8s.io/v1
        kind: GatewayClass
        metadata: {name: edge, labels: {example.com/owner: platform}}
        spec: {controllerName: serai.dev/gateway-controller}
    expect:
      findings: none
      objects:
        - kind: GatewayClass
          metadata: {name: edge}
          status: {conditions: [{type: Accepted, status: "True"}]}
