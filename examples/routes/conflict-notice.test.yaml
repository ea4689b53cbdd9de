# yaml-language-server: $schema=../../schemas/test.schema.json
routes: .
jobs: [tls-policy, conflict-notice]
settings: {notice-url: "https://chat.example.com/hook"}
manifests:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {namespace: shop, name: edge}
    spec:
      gatewayClassName: any
      listeners: [{name: web, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: web}]}}]
  - apiVersion: gateway.flomesh.io/v1alpha1
    kind: GatewayTLSPolicy
    metadata: {namespace: shop, name: strict}
    spec:
      targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge}
      ports: [{port: 443, config: {mTLS: true}}]
expect:
  sends: none
steps:
  - name: a conflict is told
    apply:
      - apiVersion: gateway.flomesh.io/v1alpha1
        kind: GatewayTLSPolicy
        metadata: {namespace: shop, name: lax}
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge}
          ports: [{port: 443, config: {mTLS: false}}]
    expect:
      sends:
        - {to: "https://chat.example.com/hook", object: GatewayTLSPolicy shop/lax, body: {policy: shop/lax}}
        - {to: kubernetes-config-maps}
      objects: {kind: ConfigMap, metadata: {namespace: shop, name: lax-conflict-told}}

  - name: and only once
    expect:
      sends: none

  - name: the receipt goes with the conflict
    delete: GatewayTLSPolicy shop/strict
    expect:
      absent: ConfigMap shop/lax-conflict-told
