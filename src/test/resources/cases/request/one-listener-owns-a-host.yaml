given:
  Gateway n/g:
    gatewayClassName: c
    allowedListeners: {namespaces: {from: Same}}
    listeners:
      - {name: any, port: 80, protocol: HTTP}
      - {name: wild, port: 80, protocol: HTTP, hostname: "*.a.com"}
      - {name: clash, port: 81, protocol: HTTP}
      - {name: raw, port: 81, protocol: TCP}
  ListenerSet n/s: {parentRef: {name: g}, listeners: [{name: deep, port: 80, protocol: HTTP, hostname: "*.dev.a.com"}]}
  HTTPRoute n/hidden: {parentRefs: [{name: g, sectionName: wild}], hostnames: [x.dev.a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/both: {parentRefs: [{name: g}], hostnames: [y.a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/on-set: {parentRefs: [{kind: ListenerSet, name: s}], hostnames: [z.dev.a.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
requests:
  http://y.a.com/: [wild both#1 blue]
  http://z.dev.a.com/: deep on-set#1 green
  http://y.a.com:81/: []
  http://x.dev.a.com/:
    - deep 404
    - misses on-set, as it needs hostname z.dev.a.com
    - "but HTTPRoute n/hidden#rule-1 on Listener n/g#wild is not tried, as this listener owns the host"
findings:
  - error ProtocolConflict g
  - error ProtocolConflict g
  - "warning RuleShadowed hidden: no request for x.dev.a.com reaches it on Listener n/g#wild: Listener n/s#deep takes them all"
