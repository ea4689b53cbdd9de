controller: istio
given:
  AuthPolicy n/open: {targetRef: {kind: HTTPRoute, name: h}, rules: {authentication: {a: {anonymous: {}}}}}
  AuthPolicy n/either: {targetRef: {kind: HTTPRoute, name: other}, rules: {authentication: {a: {anonymous: {}}, b: {jwt: {}}}}}
paths: {https h#rule-1: none, https other#rule-1: none}
---
controller: istio
given:
  AuthPolicy n/mostly:
    targetRef: {kind: HTTPRoute, name: h}
    rules: {authentication: {a: {anonymous: {}, when: [{predicate: x}]}, b: {jwt: {}}}, authorization: {c: {opa: {}}}}
  RateLimitPolicy n/some: {targetRef: {kind: HTTPRoute, name: other}, when: [{predicate: x}], limits: {a: {rates: [{limit: 1}]}}}
paths:
  # Kuadrant gives /otherwise the policies of the route for /other.
  https h#rule-1: authentication unknown other; authorization unknown other
  https h#rule-2: authentication conditional mostly; authorization on mostly
  https other#rule-1: rateLimit conditional some
