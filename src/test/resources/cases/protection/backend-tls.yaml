given:
  BackendTLSPolicy n/tls: {targetRefs: [{group: "", kind: Service, name: s}], validation: {hostname: s, wellKnownCACertificates: System}}
paths: {https h#rule-1: backendTLS on tls, https h#rule-2: none}
---
given:
  Service n/s: {ports: [{name: web, port: 80}, {name: admin, port: 81}]}
  HTTPRoute n/other:
    parentRefs: [{name: g}]
    rules: [{matches: [{path: {value: /other}}], backendRefs: [{name: s, port: 80}, {name: s, port: 81}]}]
  BackendTLSPolicy n/tls:
    targetRefs: [{group: "", kind: Service, name: s, sectionName: admin}]
    validation: {hostname: s, caCertificateRefs: [{name: ca}]}
paths: {https h#rule-1: none, https other#rule-1: backendTLS conditional tls}
---
given:
  BackendTLSPolicy n/old: {day: 1, targetRefs: [{group: "", kind: Service, name: s}], validation: {wellKnownCACertificates: System}}
  BackendTLSPolicy n/new: {day: 2, targetRefs: [{group: "", kind: Service, name: s}], validation: {wellKnownCACertificates: System}}
paths: {https h#rule-1: backendTLS on old}
findings: [error Conflicted BackendTLSPolicy n/new]
---
controller: envoy
given:
  HTTPRoute n/h:
    parentRefs: [{name: g}]
    rules:
      - {backendRefs: [{group: gateway.envoyproxy.io, kind: Backend, name: verified}]}
      - {matches: [{path: {value: /b}}], backendRefs: [{group: gateway.envoyproxy.io, kind: Backend, name: trusting}]}
      - {matches: [{path: {value: /c}}], backendRefs: [{group: gateway.envoyproxy.io, kind: Backend, name: elsewhere}]}
  Backend n/verified: {tls: {wellKnownCACertificates: System}}
  Backend n/trusting: {tls: {insecureSkipVerify: true}}
paths: {https h#rule-1: backendTLS on verified, https h#rule-2: none, https h#rule-3: backendTLS unknown elsewhere}
