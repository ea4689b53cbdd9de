policies:
  b/p1: {spec: {targetRef: {namespace: a}, ports: [{port: 443, config: {mTLS: false}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
grants:
  b/in-the-wrong-namespace:
    from: [{group: gateway.flomesh.io, kind: GatewayTLSPolicy, namespace: b}]
    to: [{group: gateway.networking.k8s.io, kind: Gateway}]
verdicts: {b/p1: NoAccessToTarget, a/p2: Accepted}
messages:
  b/p1: >-
    Gateway a/gw is in another namespace; add a ReferenceGrant in namespace a from GatewayTLSPolicy in b to Gateway gw
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p2}}}
---
policies:
  b/p1: {spec: {targetRef: {namespace: a}, ports: [{port: 443, config: {mTLS: true}}]}}
grants:
  a/for-b:
    from: [{group: gateway.flomesh.io, kind: GatewayTLSPolicy, namespace: b}]
    to: [{group: gateway.networking.k8s.io, kind: Gateway, name: gw}]
verdicts: {b/p1: Accepted}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: b/p1}}}
