# As one text, shop-test/... sorts before shop/...
given:
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]}
routes:
  HTTPRoute shop/live: {}
  HTTPRoute shop-test/test: {}
requests:
  http://h/: {others: live, specified: test, traefik: live or test, kong: live or test, cilium: live or test}
