given:
  AuthorizationPolicy n/only-gateway: {targetRefs: [{kind: Service, name: s}]}
explain: Service n/s
linked: [AuthorizationPolicy n/only-gateway]
