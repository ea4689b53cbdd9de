gateways: {a/gw: null}
policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}
published: {a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}}
verdicts: {a/p1: TargetNotFound}
messages: {a/p1: Gateway a/gw does not exist; create it or correct spec.targetRef}
handOver: {}
