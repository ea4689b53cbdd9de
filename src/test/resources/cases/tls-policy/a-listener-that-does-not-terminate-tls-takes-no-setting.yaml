gateways:
  a/gw:
    spec:
      listeners:
        - {name: https, port: 443, protocol: TLS, tls: {mode: Passthrough}}
        - {name: alt, port: 8443, protocol: HTTP}
policies:
  a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}, {port: 8443, config: {mTLS: true}}]}}
verdicts: {a/p1: Accepted}
messages:
  a/p1: >-
    Accepted; no effect on port 443, where no listener terminates TLS;
    no effect on port 8443, where no listener terminates TLS
handOver: {a.gw: {}}
