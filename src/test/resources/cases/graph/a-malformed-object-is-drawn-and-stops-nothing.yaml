given:
  GatewayClass c: {}
  Gateway n/good: {gatewayClassName: c, listeners: [{name: http, port: 80, protocol: HTTP}]}
  Gateway n/bad: {gatewayClassName: c, listeners: [{name: http, port: eighty}]}
  HTTPRoute n/good: {parentRefs: [{name: good}, {name: bad}]}
  HTTPRoute n/bad: {parentRefs: {name: good}}
  RateLimitPolicy n/both: {targetRef: {name: good}, defaults: {}, overrides: {}}
  RateLimitPolicy n/strategy: {targetRef: {name: good}, defaults: {strategy: patch}}
edges:
  - GatewayClass c -> Gateway n/good
  - Listener n/good#http -> HTTPRoute n/good
findings:
  - "error Malformed Gateway n/bad: spec.listeners[0].port must be a whole number, but is a string"
  - "error Malformed HTTPRoute n/bad: spec.parentRefs must be a list, but is an object"
  - "error Malformed RateLimitPolicy n/both: spec must hold only one of defaults, overrides and limits"
  - "error Malformed RateLimitPolicy n/strategy: spec.defaults.strategy must be atomic or merge"
