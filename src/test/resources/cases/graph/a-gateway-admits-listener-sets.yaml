given:
  GatewayClass c: {}
  Namespace team: {metadata: {labels: {tenant: "yes"}}}
  Namespace other: {}
  Gateway n/closed: {gatewayClassName: c}
  Gateway n/same: {gatewayClassName: c, allowedListeners: {namespaces: {from: Same}}}
  Gateway n/chosen:
    gatewayClassName: c
    allowedListeners: {namespaces: {from: Selector, selector: {matchLabels: {tenant: "yes"}}}}
  ListenerSet n/a: {parentRef: {name: closed}, listeners: [{name: web, port: 80, protocol: HTTP}]}
  ListenerSet n/b: {parentRef: {name: same}}
  ListenerSet n/lost: {parentRef: {name: gone}}
  ListenerSet team/c: {parentRef: {namespace: n, name: same}}
  ListenerSet team/d: {parentRef: {namespace: n, name: chosen}}
  ListenerSet other/e: {parentRef: {namespace: n, name: chosen}}
  ListenerSet unseen/f: {parentRef: {namespace: n, name: chosen}}
  HTTPRoute n/r: {parentRefs: [{kind: ListenerSet, name: a}, {kind: ListenerSet, name: absent}]}
edges:
  - GatewayClass c -> Gateway n/closed
  - GatewayClass c -> Gateway n/same
  - GatewayClass c -> Gateway n/chosen
  - Gateway n/same -> ListenerSet n/b
  - Gateway n/chosen -> ListenerSet team/d
findings:
  - "error NotAllowed ListenerSet n/a: Gateway n/closed admits no ListenerSets; set its allowedListeners.namespaces"
  - error NotAllowed ListenerSet other/e
  - error NotAllowed ListenerSet team/c
  - "warning NoMatchingParent HTTPRoute n/r: ListenerSet n/a has not joined Gateway n/closed, so its listeners take no routes; mend the ListenerSet first"
  - "warning NoMatchingParent HTTPRoute n/r: ListenerSet n/absent was not found; create it, or correct the parentRef's name and namespace"
  - warning NotAllowed ListenerSet n/lost
  - warning NotAllowed ListenerSet unseen/f
