policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
  a/p2: {spec: {ports: [{port: 443}]}}
verdicts: {a/p1: Accepted, a/p2: Accepted}
messages: {a/p2: "Accepted; no effect on port 443, which has no config"}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
