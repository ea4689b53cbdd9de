given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, overrides: {strategy: merge, limits: {a: 10}}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, limits: {a: 99, b: 5}}
paths:
  https h#rule-1: [limits.a=10 from G, limits.b=5 from H, limits.a of H lost to G (MERGED_OVERRIDE)]
