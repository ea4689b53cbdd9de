base:
  Gateway n/g: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}], tls: {frontend: {default: {validation: {caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}}}}}
changes:
  the validation is removed, before there is any route:
    to: {Gateway n/g: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}]}}
    findings: ["error MTLSLost g: GET https://any.invalid/ needs no client certificate any more on Listener n/g#secure"]
  the Gateway is renamed without it:
    to: {Gateway n/g: null, Gateway n/front: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}]}}
    findings: [error MTLSLost front]
  the listener is removed:
    to: {Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP}]}}
  a vendor's policy takes over:
    to:
      Gateway n/g: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}]}
      ClientTrafficPolicy.gateway.envoyproxy.io n/mtls: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g}], tls: {clientValidation: {caCertificateRefs: [{name: ca}]}}}
---
base:
  Gateway n/g: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}]}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  ClientTrafficPolicy.gateway.envoyproxy.io n/mtls: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: g, sectionName: secure}], tls: {clientValidation: {caCertificateRefs: [{name: ca}]}}}
changes:
  a narrower listener takes a host from under the policy:
    to: {Gateway n/g: {gatewayClassName: c, listeners: [{name: secure, port: 443, protocol: HTTPS}, {name: a, port: 443, protocol: HTTPS, hostname: a.com}]}}
    findings: ["error MTLSLost g: GET https://a.com/ needs no client certificate any more on Listener n/g#a"]
---
base:
  Service n/blue: {ports: [{name: https, port: 80}, {name: plain, port: 81}]}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  BackendTLSPolicy.gateway.networking.k8s.io n/verify: {targetRefs: [{group: "", kind: Service, name: blue, sectionName: https}], validation: {hostname: blue, wellKnownCACertificates: System}}
changes:
  the backend's policy is deleted:
    to: {BackendTLSPolicy.gateway.networking.k8s.io n/verify: null}
    findings: ["error BackendTLSLost web: GET http://a.com/ reaches Service n/blue:80 unverified"]
  the route moves to the plain port:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 81}]}]}
    findings: [error BackendTLSLost web]
  the route gains another backend:
    to:
      HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}, {name: green, port: 80}]}]}
  the policy widens to the whole Service:
    to:
      BackendTLSPolicy.gateway.networking.k8s.io n/verify: {targetRefs: [{group: "", kind: Service, name: blue}], validation: {hostname: blue, wellKnownCACertificates: System}}
