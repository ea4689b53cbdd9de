given:
  GatewayClass c: {}
  Gateway n/g:
    gatewayClassName: c
    allowedListeners: {namespaces: {from: Same}}
    listeners:
      - {name: web, port: 80, protocol: HTTP}
      - {name: raw, port: 80, protocol: TCP}
      - {name: https, port: 443, protocol: HTTPS, hostname: a.com}
      - {name: passed, port: 443, protocol: TLS, hostname: b.com}
      - {name: quic, port: 443, protocol: UDP}
  ListenerSet n/z-old:
    day: 1
    parentRef: {name: g}
    listeners:
      - {name: taken, port: 443, protocol: TLS, hostname: a.com}
      - {name: plain, port: 8080, protocol: HTTP, hostname: c.com}
  ListenerSet n/middle: {day: 2, parentRef: {name: g}, listeners: [{name: raw, port: 8080, protocol: TCP}]}
  ListenerSet n/a-new: {day: 3, parentRef: {name: g}, listeners: [{name: free, port: 8080, protocol: HTTP}]}
edges:
  - GatewayClass c -> Gateway n/g
  - Gateway n/g -> ListenerSet n/z-old
  - Gateway n/g -> ListenerSet n/middle
  - Gateway n/g -> ListenerSet n/a-new
findings:
  - "error ProtocolConflict Gateway n/g: listener raw serves nothing: it wants port 80 for TCP, and listener web for HTTP; give it another port"
  - "error ProtocolConflict Gateway n/g: listener web serves nothing: it wants port 80 for HTTP, and listener raw for TCP; give it another port"
  - error ProtocolConflict ListenerSet n/middle
  - "error HostnameConflict ListenerSet n/z-old: listener taken serves nothing: it has port 443 and hostname a.com, as listener https of Gateway n/g has; give it another hostname or port"
