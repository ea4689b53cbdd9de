controller: envoy
given:
  ClientTrafficPolicy n/mtls: {targetRefs: [{kind: Gateway, name: g}], tls: {clientValidation: {caCertificateRefs: [{name: ca}]}}}
paths: {https h#rule-1: clientTLS on mtls, api h#rule-1: none}
---
controller: envoy
given:
  ClientTrafficPolicy n/mtls: {targetRefs: [{kind: Gateway, name: g}], tls: {clientValidation: {mode: VerifyIfGiven}}}
paths: {https h#rule-1: none}
---
controller: envoy
given:
  ClientTrafficPolicy n/mtls: {targetRefs: [{kind: Gateway, name: g}], tls: {clientValidation: {}}}
  ClientTrafficPolicy n/timeouts: {targetRefs: [{kind: Gateway, name: g, sectionName: https}], timeout: {}}
paths: {https h#rule-1: none}
---
given:
  Gateway n/g:
    gatewayClassName: c
    tls:
      frontend:
        default: {validation: {caCertificateRefs: [{name: ca}]}}
        perPort:
          - {port: 444, tls: {}}
          - {port: 445, tls: {validation: {mode: AllowInsecureFallback, caCertificateRefs: [{name: ca}]}}}
    listeners:
      - {name: default, port: 443, protocol: HTTPS}
      - {name: exempt, port: 444, protocol: HTTPS}
      - {name: lax, port: 445, protocol: HTTPS}
      - {name: plain, port: 80, protocol: HTTP}
paths: {default h#rule-1: clientTLS on g, exempt h#rule-1: none, lax h#rule-1: none, plain h#rule-1: none}
---
# Envoy Gateway's own policy overrides the Gateway's mode.
controller: envoy
given:
  Gateway n/g:
    gatewayClassName: c
    tls: {frontend: {default: {validation: {caCertificateRefs: [{name: ca}]}}}}
    listeners: [{name: a, port: 443, protocol: HTTPS}, {name: b, port: 444, protocol: HTTPS}]
  ClientTrafficPolicy n/lax: {targetRefs: [{kind: Gateway, name: g, sectionName: b}], tls: {clientValidation: {optional: true}}}
paths: {a h#rule-1: clientTLS on g, b h#rule-1: none}
