given:
  TokenRateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, limits: {a: 10}}
  TokenRateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, when: [W]}
paths:
  https h#rule-1: [limits.a=10 from G, when of H lost to G (NOTHING_TO_GATE)]
findings: [warning Overridden TokenRateLimitPolicy n/H]
