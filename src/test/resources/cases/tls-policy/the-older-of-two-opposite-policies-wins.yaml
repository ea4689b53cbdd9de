policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
verdicts: {a/p1: Accepted, a/p2: Conflicted}
messages:
  a/p2: >-
    GatewayTLSPolicy a/p1 comes first and sets mTLS to true on port 443; make the two agree, or drop the port from one
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
---
policies:
  a/z: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
  a/a: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
verdicts: {a/z: Accepted, a/a: Conflicted}
handOver: {a.gw: {https: {port: 443, mTLS: false, policy: a/z}}}
