policies:
  a/p2: {metadata: {creationTimestamp: "2026-01-01T00:00:00Z"}, spec: {ports: [{port: 443, config: {mTLS: false}}]}}
  a/p1: {metadata: {creationTimestamp: "2026-01-01T00:00:00Z"}, spec: {ports: [{port: 443, config: {mTLS: true}}]}}
verdicts: {a/p1: Accepted, a/p2: Conflicted}
handOver: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
