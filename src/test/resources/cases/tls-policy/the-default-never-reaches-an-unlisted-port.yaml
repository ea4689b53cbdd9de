policies:
  a/p1: {spec: {ports: [{port: 443}], config: {mTLS: true}}}
verdicts: {a/p1: Accepted}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
---
policies:
  a/p1: {spec: {config: {mTLS: true}}}
verdicts: {a/p1: Accepted}
messages: {a/p1: "Accepted; no effect, as spec.ports lists no port"}
handOver: {a.gw: {}}
