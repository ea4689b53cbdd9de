given:
  GatewayClass c: {}
  Gateway n/a: {gatewayClassName: c}
  Gateway n/b: {gatewayClassName: c}
  HTTPRoute n/r: {rules: [{backendRefs: [{name: s}]}]}
  Service n/s: {}
  EnvoyFilter n/by-label: {workloadSelector: {labels: {gateway.networking.k8s.io/gateway-name: a}}, targetRefs: [{name: b}]}
  EnvoyFilter n/first-gateway: {targetRefs: [{kind: Service, name: s}, {group: "", kind: "", name: b}, {name: a}]}
  WasmPlugin other/far: {targetRefs: [{namespace: n, name: a}, {namespace: n, name: b}]}
  AuthorizationPolicy n/single: {targetRef: {kind: Gateway, name: a}}
  AuthorizationPolicy n/service: {targetRefs: [{group: core, kind: Service, name: s}]}
  AuthorizationPolicy istio-system/class: {targetRefs: [{kind: GatewayClass, name: c}]}
  AuthorizationPolicy n/class: {targetRefs: [{kind: GatewayClass, name: c}]}
  AuthorizationPolicy n/pods: {selector: {matchLabels: {app: a}}}
edges:
  - GatewayClass c -> Gateway n/a
  - GatewayClass c -> Gateway n/b
  - HTTPRouteRule n/r#rule-1 -> Service n/s
  - Gateway n/a -> EnvoyFilter n/by-label
  - Gateway n/b -> EnvoyFilter n/first-gateway
  - Gateway n/a -> WasmPlugin other/far
  - Gateway n/b -> WasmPlugin other/far
  - Gateway n/a -> AuthorizationPolicy n/single
  - Service n/s -> AuthorizationPolicy n/service
  - GatewayClass c -> AuthorizationPolicy istio-system/class
