given:
  DNSPolicy n/P1: {day: 1, targetRef: {kind: Gateway, name: g}}
  DNSPolicy n/P2: {day: 2, targetRef: {kind: Gateway, name: g}}
  DNSPolicy n/P3: {day: 3, targetRef: {kind: Gateway, name: g, sectionName: api}}
paths:
  api g#api:
    - spec={} from P3
    - spec of P1 lost to P3 (LISTENER_POLICY)
    - spec of P2 lost to P1 (CONFLICT)
    - but the listener has no hostname
  https g#https: ["spec={} from P1", spec of P2 lost to P1 (CONFLICT)]
  https h#rule-1: ["spec={} from P1", spec of P2 lost to P1 (CONFLICT)]
findings: [error Conflicted DNSPolicy n/P2]
---
given:
  Issuer n/ca: {}
  TLSPolicy n/b: {day: 1, targetRef: {kind: Gateway, name: g}, issuerRef: {name: ca}}
  TLSPolicy n/a: {day: 1, targetRef: {kind: Gateway, name: g}, issuerRef: {name: ca}}
paths:
  https g#https: ['spec={"issuerRef":{"name":"ca"}} from a', spec of b lost to a (CONFLICT)]
  api g#api:
    - spec={"issuerRef":{"name":"ca"}} from a
    - spec of b lost to a (CONFLICT)
    - but the listener has no hostname
    - but the listener does not terminate TLS
findings: [error Conflicted TLSPolicy n/b]
