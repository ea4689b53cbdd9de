# yaml-language-server: $schema=../../schemas/test.schema.json
routes: .
jobs: default-rate-limit
settings: {requests-per-minute: 10}
manifests:
  - {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/rate-limit: default}}}
  - apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {namespace: shop, name: edge}
    spec:
      gatewayClassName: any
      listeners: [{name: web, protocol: HTTP, port: 80}]
expect:
  objects:
    - kind: RateLimitPolicy
      metadata: {namespace: shop, name: edge-default}
      spec:
        targetRef: {kind: Gateway, name: edge}
        defaults: {limits: {default: {rates: [{limit: 10}]}}}
steps:
  - name: the policy goes with the label
    apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
    expect:
      absent: RateLimitPolicy shop/edge-default
