given:
  RateLimitPolicy n/X: {day: 1, targetRef: {kind: Gateway, name: g}, limits: {a: 3, b: 10}}
  RateLimitPolicy n/Y: {day: 2, targetRef: {kind: Gateway, name: g}, overrides: {strategy: merge, limits: {b: 3}}}
paths:
  https h#rule-1: [limits.b=3 from Y, limits.a of X lost to Y (ATOMIC_DEFAULT), limits.b of X lost to Y (ATOMIC_DEFAULT)]
findings: [warning Overridden RateLimitPolicy n/X]
---
given:
  RateLimitPolicy n/X: {day: 2, targetRef: {kind: Gateway, name: g}, limits: {a: 3, b: 10}}
  RateLimitPolicy n/Y: {day: 1, targetRef: {kind: Gateway, name: g}, overrides: {strategy: merge, limits: {b: 3}}}
paths:
  https h#rule-1: [limits.a=3 from X, limits.b=3 from Y, limits.b of X lost to Y (MERGED_OVERRIDE)]
---
given:
  RateLimitPolicy n/Y: {day: 1, targetRef: {kind: Gateway, name: g}, limits: {a: 2}}
  RateLimitPolicy n/X: {day: 1, targetRef: {kind: Gateway, name: g}, limits: {a: 1}}
paths:
  https h#rule-1: [limits.a=2 from Y, limits.a of X lost to Y (ATOMIC_DEFAULT)]
findings: [warning Overridden RateLimitPolicy n/X]
