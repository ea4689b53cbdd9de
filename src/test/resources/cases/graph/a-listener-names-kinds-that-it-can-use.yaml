given:
  GatewayClass c: {}
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: wrong, port: 80, protocol: HTTP, allowedRoutes: {kinds: [{kind: HTTPRoute}, {kind: TCPRoute}]}}
      - {name: vendors, port: 81, protocol: HTTP, allowedRoutes: {kinds: [{group: example.com, kind: MeshRoute}]}}
      - {name: issued, port: 443, protocol: HTTPS, tls: {certificateRefs: [{group: cert-manager.io, kind: Certificate, name: a}]}}
      - {name: stored, port: 444, protocol: HTTPS, tls: {certificateRefs: [{group: "", kind: Secret, name: a}]}}
edges: [GatewayClass c -> Gateway n/g]
findings:
  - "error InvalidCertificateRef Gateway n/g: listener issued takes its certificate from a Certificate.cert-manager.io; name the Secret that holds it, without kind and group"
  - "error InvalidRouteKinds Gateway n/g: listener wrong allows TCPRoute, which protocol HTTP cannot carry; set allowedRoutes.kinds to HTTPRoute or GRPCRoute"
