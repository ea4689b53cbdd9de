gateways: {b/gw: {}}
policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: "yes"}}]}}
  a/p2: {spec: {ports: [{port: 443, config: {mTLS: false}}, {port: 8443, config: {mTLS: true}}]}}
  b/p3: {spec: {ports: [{port: 443, config: {mTLS: false}}]}}
published:
  a.gw: {https: {port: 443, mTLS: true, policy: a/p1}}
  b.gw: {https: {port: 443, mTLS: true, policy: b/p3}}
verdicts: {a/p1: Malformed, a/p2: Accepted, b/p3: Accepted}
messages:
  a/p1: spec.ports[0].config.mTLS must be true or false, but is a string
  a/p2: Accepted; no listener loses mTLS while GatewayTLSPolicy a/p1 is malformed
handOver:
  a.gw:
    https: {port: 443, mTLS: true, policy: a/p1}
    alt: {port: 8443, mTLS: true, policy: a/p2}
  b.gw: {https: {port: 443, mTLS: false, policy: b/p3}}
