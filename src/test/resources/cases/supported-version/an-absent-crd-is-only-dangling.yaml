expect:
  status: "False"
  reason: UnsupportedVersion
  message: The GatewayClass CRD was not found, so handling is best effort; install one of v1.1, v1.3
  dangling: true
