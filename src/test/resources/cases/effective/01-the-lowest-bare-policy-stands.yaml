given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, limits: {a: 10}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, limits: {b: 5}}
  RateLimitPolicy n/R: {targetRef: {kind: HTTPRoute, name: h, sectionName: rule-2}, limits: {c: 1}}
paths:
  https h#rule-1: [limits.b=5 from H, limits.a of G lost to H (ATOMIC_DEFAULT)]
  https h#rule-2: [limits.c=1 from R, limits.b of H lost to R (ATOMIC_DEFAULT), limits.a of G lost to R (ATOMIC_DEFAULT)]
  https other#rule-1: [limits.a=10 from G]
