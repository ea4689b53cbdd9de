crd: {metadata: {}}
expect:
  status: "False"
  reason: UnsupportedVersion
  message: >-
    The GatewayClass CRD has no annotation gateway.networking.k8s.io/bundle-version, so handling is best effort;
    install one of v1.1, v1.3
