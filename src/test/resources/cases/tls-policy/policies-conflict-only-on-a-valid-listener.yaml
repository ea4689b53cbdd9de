gateways:
  a/gw: {status: {listeners: [{name: https, conditions: [{type: Accepted, status: "False"}]}]}}
policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
verdicts: {a/p1: Accepted, a/p2: Accepted}
messages: {a/p1: "Accepted; no effect on port 443, which has no accepted listener"}
handOver: {a.gw: {}}
---
gateways:
  a/gw:
    status:
      listeners: [{name: https, conditions: [{type: Programmed, status: "False"}, {type: Accepted, status: "True"}]}]
policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
verdicts: {a/p1: Accepted, a/p2: Conflicted}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
