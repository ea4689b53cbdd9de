policies:
  a/p1: {spec: {ports: [{port: 443, config: {}}], config: {mTLS: true}}}
verdicts: {a/p1: Accepted}
handOver: {a.gw: {https: {port: 443, mTLS: false, policy: a/p1}}}
