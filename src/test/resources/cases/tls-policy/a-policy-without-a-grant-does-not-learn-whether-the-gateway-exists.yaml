policies:
  b/p1: {spec: {targetRef: {namespace: a, name: other}, ports: [{port: 443, config: {mTLS: true}}]}}
verdicts: {b/p1: NoAccessToTarget}
handOver: {}
