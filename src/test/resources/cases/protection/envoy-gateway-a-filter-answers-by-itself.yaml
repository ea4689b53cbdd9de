controller: envoy
given:
  HTTPRoute n/h:
    parentRefs: [{name: g}]
    rules:
      - {filters: [{type: ExtensionRef, extensionRef: {group: gateway.envoyproxy.io, kind: HTTPRouteFilter, name: shut}}], backendRefs: [{name: s, port: 80}]}
      - {matches: [{path: {value: /robots.txt}}], filters: [{type: ExtensionRef, extensionRef: {group: gateway.envoyproxy.io, kind: HTTPRouteFilter, name: robots}}]}
  HTTPRouteFilter n/shut: {directResponse: {statusCode: 403}}
  HTTPRouteFilter n/robots: {directResponse: {body: {inline: "Disallow: /"}}}
paths: {https h#rule-1: refused 403, https h#rule-2: refused 200, https other#rule-1: none}
