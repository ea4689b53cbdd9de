given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, overrides: {limits: {a: 10}}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, overrides: {strategy: merge, limits: {a: 99, b: 5}}}
paths:
  https h#rule-1: [limits.a=10 from G, limits.a of H lost to G (ATOMIC_OVERRIDE), limits.b of H lost to G (ATOMIC_OVERRIDE)]
findings:
  - "warning Overridden RateLimitPolicy n/H: it has no effect on any path: limits.a loses because the atomic overrides of RateLimitPolicy n/G replace everything below them; give that policy strategy merge, or delete this one"
