given:
  HTTPRoute n/r: {rules: [{}, {name: admin}]}
  GRPCRoute n/r: {}
  AuthPolicy n/route: {targetRef: {kind: HTTPRoute, name: r}}
  AuthPolicy n/rule: {targetRef: {kind: HTTPRoute, name: r, sectionName: admin}}
  AuthPolicy n/no-fallback: {targetRef: {kind: HTTPRoute, name: r, sectionName: rule-2}}
  AuthPolicy other/roaming: {targetRef: {kind: HTTPRoute, namespace: n, name: r}}
  AuthPolicy n/aimless: {}
  RateLimitPolicy n/grpc: {targetRef: {kind: GRPCRoute, name: r}}
  TokenRateLimitPolicy n/grpc: {targetRef: {kind: GRPCRoute, name: r}}
  DNSPolicy n/route: {targetRef: {kind: HTTPRoute, name: r}}
edges:
  - AuthPolicy n/route -> HTTPRoute n/r
  - AuthPolicy n/rule -> HTTPRouteRule n/r#admin
  - RateLimitPolicy n/grpc -> GRPCRoute n/r
findings:
  - error Invalid DNSPolicy n/route
  - error Invalid TokenRateLimitPolicy n/grpc
  - warning TargetNotFound AuthPolicy n/aimless
  - 'warning TargetNotFound AuthPolicy n/no-fallback: HTTPRoute n/r has no section "rule-2"; remove sectionName, or set it to "rule-1" or "admin"'
  - warning TargetNotFound AuthPolicy other/roaming
