policies:
  a/p1: {metadata: {deletionTimestamp: "2026-02-01T00:00:00Z"}, spec: {ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
published: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
verdicts: {a/p2: Accepted}
handOver: {a.gw: {https: {port: 443, mTLS: false, policy: a/p2}}}
---
policies:
  a/p1: {spec: {targetRef: {name: other}, ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
verdicts: {a/p1: TargetNotFound, a/p2: Accepted}
handOver: {a.gw: {https: {port: 443, mTLS: false, policy: a/p2}}}
