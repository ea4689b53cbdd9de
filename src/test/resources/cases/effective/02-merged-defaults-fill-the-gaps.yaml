given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, defaults: {strategy: merge, limits: {a: 10, b: 20}}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, limits: {b: 5, c: 1}}
paths:
  https h#rule-1: [limits.a=10 from G, limits.b=5 from H, limits.c=1 from H, limits.b of G lost to H (MERGED_DEFAULT)]
