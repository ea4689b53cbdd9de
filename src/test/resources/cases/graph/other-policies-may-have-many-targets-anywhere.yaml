given:
  GatewayClass c: {}
  Gateway infra/g: {gatewayClassName: c}
  HTTPRoute n/r: {rules: [{backendRefs: [{name: used}]}]}
  Service n/used: {ports: [{name: web, port: 80}]}
  Service n/unused: {}
  GatewayTLSPolicy n/far: {targetRef: {kind: Gateway, namespace: infra, name: g}}
  GatewayTLSPolicy n/told-by-its-own-job: {targetRef: {kind: Gateway, name: g}}
  TimeoutPolicy.example.com n/many:
    targetRefs:
      - {kind: GatewayClass, name: c}
      - {group: "", kind: Service, name: used, sectionName: web}
      - {group: "", kind: Service, name: unused}
      - {group: "", kind: Namespace, name: n}
  TimeoutPolicy.example.com n/wrong-group: {targetRef: {group: "", kind: HTTPRoute, name: r}}
edges:
  - GatewayClass c -> Gateway infra/g
  - HTTPRouteRule n/r#rule-1 -> Service n/used
  - GatewayTLSPolicy n/far -> Gateway infra/g
  - TimeoutPolicy n/many -> GatewayClass c
  - TimeoutPolicy n/many -> ServicePort n/used#web
undrawn: [Service n/unused]
findings:
  - "warning TargetNotFound TimeoutPolicy n/wrong-group: the core group has no HTTPRoute; set the target's group to gateway.networking.k8s.io"
