crd: {metadata: {annotations: {gateway.networking.k8s.io/bundle-version: v9.9.9}}}
expect:
  status: "False"
  reason: UnsupportedVersion
  message: Gateway API "v9.9.9" is not supported, so handling is best effort; install one of v1.1, v1.3
---
crd: {metadata: {annotations: {gateway.networking.k8s.io/bundle-version: v1.10.0}}}
expect:
  status: "False"
  reason: UnsupportedVersion
  message: Gateway API "v1.10.0" is not supported, so handling is best effort; install one of v1.1, v1.3
