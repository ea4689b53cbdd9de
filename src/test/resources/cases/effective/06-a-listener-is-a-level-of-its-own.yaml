given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, defaults: {strategy: merge, limits: {a: 10}}}
  RateLimitPolicy n/L: {targetRef: {kind: Gateway, name: g, sectionName: https}, limits: {b: 7}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, limits: {c: 1}}
paths:
  https h#rule-1: [limits.a=10 from G, limits.c=1 from H, limits.b of L lost to H (ATOMIC_DEFAULT)]
  https other#rule-1: [limits.a=10 from G, limits.b=7 from L]
  api other#rule-1: [limits.a=10 from G]
