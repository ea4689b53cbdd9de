given:
  GatewayClass c: {}
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: own, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: tls}]}}
      - {name: granted, port: 444, protocol: HTTPS, tls: {certificateRefs: [{namespace: certs, name: open}]}}
      - {name: refused, port: 445, protocol: HTTPS, tls: {certificateRefs: [{namespace: certs, name: closed}]}}
  ReferenceGrant certs/g:
    from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: n}]
    to: [{group: "", kind: Secret, name: open}]
  Certificate n/any-name: {secretName: tls}
  Certificate n/g-own: {secretName: other}
  Certificate certs/open: {secretName: open}
  Certificate certs/closed: {secretName: closed}
edges:
  - GatewayClass c -> Gateway n/g
  - Listener n/g#own -> Certificate n/any-name
  - Listener n/g#granted -> Certificate certs/open
findings:
  - error RefNotPermitted Gateway n/g
