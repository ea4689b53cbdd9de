given:
  Kuadrant ops/main: {}
  RateLimitPolicy n/G:
    targetRef: {kind: Gateway, name: g}
    overrides: {limits: {a: 1}}
    metadata: {generation: 2}
    status: {conditions: [{type: Enforced, status: "False", reason: Unknown, observedGeneration: 1}]}
  RateLimitPolicy n/H:
    targetRef: {kind: HTTPRoute, name: h}
    limits: {a: 2}
    status: {conditions: [{type: Accepted, status: "True"}, {type: Enforced, status: "True"}]}
explain: HTTPRoute n/h
notes:
  - RateLimitPolicy n/G should apply, but its status says Enforced=False (Unknown), of an older generation
  - RateLimitPolicy n/H should have no effect (Overridden), but its status says Enforced=True
---
given:
  HTTPRoute n/r:
    parentRefs: [{name: g, sectionName: api}, {name: g, sectionName: gone}]
    status:
      parents:
        - {parentRef: {name: g, sectionName: api}, conditions: [{type: Accepted, status: "False", reason: UnsupportedValue}]}
        - {parentRef: {name: g, sectionName: gone}, conditions: [{type: Accepted, status: "True"}]}
explain: HTTPRoute n/r
notes:
  - HTTPRoute n/r should be attached, but its status says Accepted=False (UnsupportedValue) for Gateway n/g#api
  - HTTPRoute n/r should not be attached, but its status says Accepted=True for Gateway n/g#gone
