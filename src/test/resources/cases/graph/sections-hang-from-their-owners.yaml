given:
  GatewayClass istio: {}
  Gateway shop/edge: {gatewayClassName: istio, listeners: [{name: http, port: 80, protocol: HTTP}]}
  HTTPRoute shop/cart: {rules: [{}, {name: admin}, {}]}
  HTTPRoute shop/defaulted: {}
  GRPCRoute shop/stock: {rules: [{}]}
  GRPCRoute shop/without-rules: {}
edges:
  - GatewayClass istio -> Gateway shop/edge
sections:
  - Listener shop/edge#http
  - HTTPRouteRule shop/cart#rule-1
  - HTTPRouteRule shop/cart#admin
  - HTTPRouteRule shop/cart#rule-3
  - HTTPRouteRule shop/defaulted#rule-1
  - GRPCRouteRule shop/stock#rule-1
