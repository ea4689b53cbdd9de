crd: {metadata: {annotations: {gateway.networking.k8s.io/bundle-version: v1.3.0}}}
expect: {status: "True", reason: SupportedVersion, message: Gateway API v1.3.0 is supported}
---
crd: {metadata: {annotations: {gateway.networking.k8s.io/bundle-version: v1.1.7-rc.1}}}
expect: {status: "True", reason: SupportedVersion, message: Gateway API v1.1.7-rc.1 is supported}
