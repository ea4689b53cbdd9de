given:
  Kuadrant ops/main: {}
  RateLimitPolicy n/L: {targetRef: {kind: Gateway, name: g, sectionName: https}, limits: {a: 1}}
  AuthPolicy n/G: {targetRef: {kind: Gateway, name: g}, rules: {authentication: {x: JWT}}}
explain: RateLimitPolicy n/L
paths: [https g#https, https h#rule-1, https h#rule-2, https other#rule-1]
