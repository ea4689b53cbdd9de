gateways: {b/gw: {}}
policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
  b/p2: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
verdicts: {a/p1: Accepted, b/p2: Accepted}
handOver:
  a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}
  b.gw: {https: {port: 443, mTLS: false, policy: b/p2}}
