given:
  GatewayClass c: {}
  Gateway n/g:
    gatewayClassName: c
    allowedListeners: {namespaces: {from: All}}
    listeners: [{name: web, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
  ListenerSet team/s:
    parentRef: {namespace: n, name: g}
    listeners:
      - {name: web, port: 443, protocol: HTTPS, tls: {certificateRefs: [{namespace: certs, name: open}]}}
      - {name: refused, port: 444, protocol: HTTPS, tls: {certificateRefs: [{namespace: certs, name: closed}]}}
  ReferenceGrant certs/gateways:
    from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: n}]
    to: [{group: "", kind: Secret}]
  ReferenceGrant certs/sets:
    from: [{group: gateway.networking.k8s.io, kind: ListenerSet, namespace: team}]
    to: [{group: "", kind: Secret, name: open}]
  Certificate certs/open: {secretName: open}
  Certificate certs/closed: {secretName: closed}
  HTTPRoute team/on-set: {parentRefs: [{kind: ListenerSet, name: s, sectionName: web}]}
  HTTPRoute team/on-gateway: {parentRefs: [{namespace: n, name: g}]}
  HTTPRoute n/outsider: {parentRefs: [{kind: ListenerSet, namespace: team, name: s}]}
edges:
  - GatewayClass c -> Gateway n/g
  - Gateway n/g -> ListenerSet team/s
  - Listener team/s#web -> Certificate certs/open
  - Listener team/s#web -> HTTPRoute team/on-set
  - Listener n/g#web -> HTTPRoute team/on-gateway
findings:
  - error NotAllowedByListeners HTTPRoute n/outsider
  - error RefNotPermitted ListenerSet team/s
