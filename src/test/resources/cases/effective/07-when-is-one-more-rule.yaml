given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, defaults: {strategy: merge, when: [W1], limits: {a: 10}}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, when: [], limits: {b: 5}}
paths:
  https h#rule-1: [limits.a=10 from G, limits.b=5 from H, 'when=["W1"] from G']
---
given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, defaults: {strategy: merge, when: [W1], limits: {a: 10}}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, when: [W2], limits: {b: 5}}
paths:
  https h#rule-1: [limits.a=10 from G, limits.b=5 from H, 'when=["W2"] from H', when of G lost to H (MERGED_DEFAULT)]
---
given:
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, when: [ignored], defaults: {limits: {b: 5}}}
paths:
  https h#rule-1: [limits.b=5 from H]
