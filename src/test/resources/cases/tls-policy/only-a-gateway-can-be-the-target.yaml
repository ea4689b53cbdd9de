policies:
  a/p1: {spec: {targetRef: {group: apps}, ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {targetRef: {kind: HTTPRoute}, ports: [{port: 443, config: {mTLS: true}}]}}
  a/p3: {spec: null}
verdicts: {a/p1: Invalid, a/p2: Invalid, a/p3: Invalid}
messages:
  a/p1: spec.targetRef.group is "apps", but must be gateway.networking.k8s.io
  a/p2: spec.targetRef.kind is "HTTPRoute", but must be Gateway
handOver: {}
