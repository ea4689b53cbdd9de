given:
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, limits: {a: 1}}
explain: HTTPRoute n/h
notes: ["No Kuadrant object was found, and without one Kuadrant enforces no auth or rate-limit policy"]
