given:
  HTTPRoute n/mesh: {useDefaultGateways: All, parentRefs: [{group: "", kind: Service, name: s}]}
explain: HTTPRoute n/mesh
paths: []
notes:
  - HTTPRoute n/mesh names Service n/s as a parent, and Serai follows only Gateways and ListenerSets of gateway.networking.k8s.io
  - HTTPRoute n/mesh sets useDefaultGateways, and Serai does not follow it to the default Gateways
