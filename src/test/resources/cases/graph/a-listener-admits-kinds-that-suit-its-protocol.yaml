given:
  GatewayClass c: {}
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: https, port: 443, protocol: HTTPS}
      - {name: grpc, port: 444, protocol: HTTPS, allowedRoutes: {kinds: [{kind: GRPCRoute}, {kind: TCPRoute}]}}
      - {name: tls, port: 445, protocol: TLS, tls: {mode: Passthrough}}
      - {name: tcp, port: 446, protocol: TCP}
      - {name: udp, port: 447, protocol: UDP}
      - {name: custom, port: 448, protocol: example.com/x, allowedRoutes: {kinds: [{kind: UDPRoute}]}}
  HTTPRoute n/r: {parentRefs: [{name: g}]}
  GRPCRoute n/r: {parentRefs: [{name: g}]}
  TLSRoute n/r: {parentRefs: [{name: g}]}
  TCPRoute n/r: {parentRefs: [{name: g}]}
  UDPRoute n/r: {parentRefs: [{name: g}]}
  HTTPRoute n/on-tcp: {parentRefs: [{name: g, sectionName: tcp}]}
edges:
  - GatewayClass c -> Gateway n/g
  - Listener n/g#https -> HTTPRoute n/r
  - Listener n/g#https -> GRPCRoute n/r
  - Listener n/g#grpc -> GRPCRoute n/r
  - Listener n/g#tls -> TLSRoute n/r
  - Listener n/g#tcp -> TCPRoute n/r
  - Listener n/g#udp -> UDPRoute n/r
  - Listener n/g#custom -> UDPRoute n/r
findings:
  - error InvalidRouteKinds Gateway n/g
  - "error NotAllowedByListeners HTTPRoute n/on-tcp: Gateway n/g takes no HTTPRoute on listener tcp (TCP); choose another listener, or change its protocol or allowedRoutes.kinds"
  - error Conflicted HTTPRoute n/r
