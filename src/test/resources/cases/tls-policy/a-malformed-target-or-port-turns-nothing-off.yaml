policies:
  a/p1: {spec: {targetRef: gw, ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: true}}, {port: 443, config: {mTLS: false}}]}}
  a/p3: {spec: {ports: [{port: 4294967739}]}}
verdicts: {a/p1: Malformed, a/p2: Malformed, a/p3: Malformed}
messages:
  a/p2: spec.ports[1].port repeats port 443
  a/p3: spec.ports[0].port must be from 1 to 65535
handOver: {}
---
policies:
  a/p1: {spec: {targetRef: gw, ports: [{port: 443, config: {mTLS: true}}]}}
published: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
verdicts: {a/p1: Malformed}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
