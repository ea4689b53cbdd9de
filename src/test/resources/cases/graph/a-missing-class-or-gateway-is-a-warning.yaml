given:
  Gateway shop/edge: {gatewayClassName: istio, listeners: [{name: http, port: 80, protocol: HTTP}]}
  HTTPRoute blog/posts: {parentRefs: [{name: edge}]}
findings:
  - "warning GatewayClassNotFound Gateway shop/edge: GatewayClass istio was not found; create it, or correct gatewayClassName"
  - "warning NoMatchingParent HTTPRoute blog/posts: Gateway blog/edge was not found; create it, or correct the parentRef's name and namespace"
