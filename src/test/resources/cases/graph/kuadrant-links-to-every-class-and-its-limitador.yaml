given:
  Kuadrant ops/main: {}
  GatewayClass istio: {controllerName: istio.io/gateway-controller}
  GatewayClass other: {controllerName: example.com/other}
  Limitador ops/limitador: {}
  Limitador ops/spare: {}
  Limitador elsewhere/limitador: {}
edges:
  - Kuadrant ops/main -> GatewayClass istio
  - Kuadrant ops/main -> GatewayClass other
  - Kuadrant ops/main -> Limitador ops/limitador
