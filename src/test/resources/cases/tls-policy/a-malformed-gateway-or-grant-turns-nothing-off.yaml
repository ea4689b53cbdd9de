gateways: {a/gw: {spec: {listeners: all}}}
policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
published: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
verdicts: {a/p1: Malformed}
messages: {a/p1: "Gateway a/gw is malformed: spec.listeners must be a list, but is a string"}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
---
policies:
  b/p1: {spec: {targetRef: {namespace: a}, ports: [{port: 443, config: {mTLS: true}}]}}
grants: {a/for-b: {from: b}}
published: {a.gw: {https: {port: 443, mTLS: true, policy: b/p1}}}
verdicts: {b/p1: NoAccessToTarget}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: b/p1}}}
