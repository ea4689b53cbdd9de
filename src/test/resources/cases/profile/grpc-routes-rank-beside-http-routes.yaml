routes:
  root: {}
  v2: {matches: [{path: {value: /shop.V2}}]}
  GRPCRoute n/get: {matches: [{method: {service: shop.Cart, method: Get}}]}
  GRPCRoute n/ping: {matches: [{method: {method: Ping}}]}
  GRPCRoute n/all: {matches: [{method: {service: shop.V2}}]}
requests:
  POST http://h/shop.Cart/Get: {envoy: get, istio: get, traefik: get}
  POST http://h/shop.Cart/GetSecret: {envoy: root, istio: root, traefik: get}
  POST http://h/shop.Cart/Ping: {envoy: ping, traefik: ping}
  POST http://h/shop.V2/Ping: {envoy: v2, istio: all or v2, traefik: v2}
