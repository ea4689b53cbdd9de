policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}, {port: 8443, config: {mTLS: true}}]}}
  a/p2:
    spec: {ports: [{port: 8443, config: {mTLS: false}}]}
    status: {conditions: [{type: Accepted, status: "True"}]}
verdicts: {a/p1: Accepted, a/p2: Conflicted}
handOver:
  a.gw:
    https: {port: 443, mTLS: true, policy: a/p1}
    alt: {port: 8443, mTLS: true, policy: a/p1}
