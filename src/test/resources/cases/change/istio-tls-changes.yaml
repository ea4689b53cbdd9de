base:
  GatewayClass c: {controllerName: istio.io/gateway-controller}
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]}
  HTTPRoute m/web: {parentRefs: [{name: g, namespace: n}], hostnames: [a.com], rules: [{backendRefs: [{name: db, port: 443}]}]}
  Service m/db: {ports: [{port: 443}]}
  DestinationRule m/db: {host: db, trafficPolicy: &verified {tls: {mode: SIMPLE}}}
changes:
  any certificate will do:
    to: {DestinationRule m/db: {host: db, trafficPolicy: {tls: {mode: MUTUAL, insecureSkipVerify: true}}}}
    findings: &lost [error BackendTLSLost web]
  the rule moves to the root namespace, for all of a namespace:
    to: {DestinationRule m/db: null, DestinationRule istio-system/all: {host: "*.m.svc.cluster.local", trafficPolicy: *verified}}
  it moves where the gateway does not look:
    to: {DestinationRule m/db: null, DestinationRule far/db: {host: db.m.svc.cluster.local, trafficPolicy: *verified}}
    findings: *lost
  it is no longer exported:
    to: {DestinationRule m/db: {host: db, exportTo: ["."], trafficPolicy: *verified}}
    findings: *lost
  a wider rule in the gateway's namespace comes first:
    to: {DestinationRule n/pools: {host: "*.local", trafficPolicy: {connectionPool: {}}}}
    findings: *lost
  that rule is for other pods:
    to: {DestinationRule n/pools: {host: "*.local", workloadSelector: {matchLabels: {app: cron}}, trafficPolicy: {connectionPool: {}}}}
  the port gets settings of its own:
    to: {DestinationRule m/db: {host: db, trafficPolicy: {tls: {mode: SIMPLE}, portLevelSettings: [{port: {number: 443}, loadBalancer: {}}]}}}
    findings: *lost
  another port does:
    to: {DestinationRule m/db: {host: db, trafficPolicy: {tls: {mode: SIMPLE}, portLevelSettings: [{port: {number: 80}, tls: {mode: DISABLE}}]}}}
  a BackendTLSPolicy takes over:
    to:
      DestinationRule m/db: null
      BackendTLSPolicy m/db: &policy {targetRefs: [{group: "", kind: Service, name: db}], validation: {wellKnownCACertificates: System}}
  the two disagree:
    to: {DestinationRule m/db: {host: db, trafficPolicy: {tls: {mode: DISABLE}}}, BackendTLSPolicy m/db: *policy}
    findings: [error ProtectionUnknown web]
---
base:
  GatewayClass c: {controllerName: istio.io/gateway-controller}
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 443, protocol: HTTPS, tls: {options: {gateway.istio.io/tls-terminate-mode: MUTUAL}}}]}
changes:
  the Gateway's setting replaces the option:
    to: {Gateway n/g: {gatewayClassName: c, tls: &asks {frontend: {default: {validation: {caCertificateRefs: [{name: ca}]}}}}, listeners: [{name: web, port: 443, protocol: HTTPS, tls: {}}]}}
  the option overrides that setting:
    to: {Gateway n/g: {gatewayClassName: c, tls: *asks, listeners: [{name: web, port: 443, protocol: HTTPS, tls: {options: {gateway.istio.io/tls-terminate-mode: ISTIO_SIMPLE}}}]}}
    findings: &lost [error MTLSLost g]
  the option is misspelt:
    to: {Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 443, protocol: HTTPS, tls: {options: {gateway.istio.io/tls-mode: MUTUAL}}}]}}
    findings: *lost
  another vendor does not read it:
    to: {GatewayClass c: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}}
    findings: *lost
