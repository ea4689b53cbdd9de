waiveGrants: true
policies:
  b/p1: {spec: {targetRef: {namespace: a}, ports: [{port: 443, config: {mTLS: true}}]}}
verdicts: {b/p1: Accepted}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: b/p1}}}
