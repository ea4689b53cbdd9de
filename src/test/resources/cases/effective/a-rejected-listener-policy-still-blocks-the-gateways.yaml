given:
  Issuer n/ca: {}
  TLSPolicy n/G: {targetRef: {kind: Gateway, name: g}, issuerRef: {name: ca}}
  TLSPolicy n/L: {targetRef: {kind: Gateway, name: g, sectionName: https}, issuerRef: {name: gone}}
paths:
  https g#https: [spec of L lost to gone (NO_ISSUER), spec of G lost to L (LISTENER_POLICY)]
findings: [warning IssuerNotFound TLSPolicy n/L]
---
given:
  DNSPolicy n/G: {targetRef: {kind: Gateway, name: g}}
  DNSPolicy n/L: {targetRef: {kind: Gateway, name: g, sectionName: https}, metadata: {deletionTimestamp: "2026-02-01T00:00:00Z"}}
paths:
  https g#https: [spec of L lost to L (TERMINATING), spec of G lost to L (LISTENER_POLICY)]
