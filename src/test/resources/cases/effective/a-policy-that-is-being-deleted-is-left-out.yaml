given:
  RateLimitPolicy n/G: {targetRef: {kind: Gateway, name: g}, limits: {a: 10}}
  RateLimitPolicy n/H: {targetRef: {kind: HTTPRoute, name: h}, limits: {b: 5}, metadata: {deletionTimestamp: "2026-02-01T00:00:00Z"}}
paths:
  https h#rule-1: [limits.a=10 from G, limits.b of H lost to H (TERMINATING)]
---
given:
  DNSPolicy n/old: {day: 1, targetRef: {kind: Gateway, name: g}, metadata: {deletionTimestamp: "2026-02-01T00:00:00Z"}}
  DNSPolicy n/new: {day: 2, targetRef: {kind: Gateway, name: g}}
paths:
  https g#https: ["spec={} from new", spec of old lost to old (TERMINATING)]
