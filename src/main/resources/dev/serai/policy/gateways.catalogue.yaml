# How each gateway matches and ranks rules. docs/catalogue.md describes each field.

# Gateway API's own order. It holds for every controller without a profile, and each profile starts from it.
- profile: gateway-api
  controllers:
    - serai.dev/gateway-controller
    - projectcontour.io/gateway-controller
    - flomesh.io/gateway-controller
    - networking.gke.io/gateway
  hosts: all
  listeners: isolated
  order: [hostname, grpcService, grpcMethod, exactPath, regexPath, prefixLength, method, headers, query, age, name, place]
  misdirects: true
  normalises: [dotSegments]
  quirks: [unspecified, kindsConflict]

- profile: envoy-gateway
  controllers: [gateway.envoyproxy.io/gatewayclass-controller]
  hosts: oneTable
  listeners: sameName
  order:
    [exactPath, regexPath, pathLength, headersAndMethod, exactHeadersAndMethod, cookies, exactCookies, query, exactQuery,
     http, age, namespace, name, place]
  misdirects: false
  normalises: [dotSegments, slashes, unreserved, escapedSlashes]
  quirks: [methodAloneAsHeader]
  parameters: EnvoyProxy.gateway.envoyproxy.io
  mergedWhen: mergeGateways
  variants:
    preserveRouteOrder: {order: [http, age, namespace, name, place]}

- profile: istio
  controllers: [istio.io/gateway-controller]
  hosts: oneTable
  listeners: covered
  order: [notCatchAll, exactPath, prefixPath, prefixLength, regexLength, method, headers, query, age, namespace, name, place]
  # HTTP and gRPC routes are sorted apart, and which come first is not confirmed.
  otherOrders:
    - [notCatchAll, http, exactPath, prefixPath, prefixLength, regexLength, method, headers, query, age, namespace, name, place]
    - [notCatchAll, grpc, exactPath, prefixPath, prefixLength, regexLength, method, headers, query, age, namespace, name, place]
  misdirects: false
  normalises: [dotSegments, unreserved]
  quirks: []

- {controller: openshift.io/gateway-controller/v1, is: istio}
- {controller: openshift.io/gateway-controller, is: istio}

# Equal sums have no order.
- profile: traefik
  controllers: [traefik.io/gateway-controller]
  hosts: all
  listeners: shared
  order: [sum]
  weights:
    {exactPath: 100000, rootPath: 1, longerPath: 10000, patternLength: 100, method: 1000, headers: 100, query: 10,
     hostnameLength: 1, placeFromEnd: 1, callLength: 1}
  misdirects: false
  pathRegex: anywhere
  valueRegex: anywhere
  normalises: [dotSegments, finalDots, slashes, unreserved, escapeCase, exactHostDot]
  quirks: [mirrorsFail, anyRepeat, callsAsPatterns, rewritesText, lastEqualMatch]

- profile: nginx-gateway-fabric
  controllers: [gateway.nginx.org/nginx-gateway-controller]
  hosts: oneTable
  listeners: pinnedSameName
  order: [exactPath, ownPath, regexPath, pathLength, pathText, method, headers, query, age, namespace, name, place]
  pathFirst: true
  pathRegex: start
  valueRegex: anywhere
  normalises: [dotSegments, slashes, allEscapes, hostDot]
  quirks: [splitsHeaders, forwardsAsSent]

- profile: kgateway
  controllers: [kgateway.dev/kgateway]
  hosts: oneTable
  listeners: covered
  order: [exactPath, regexPath, prefixLength, method, headers, query, age, namespace, name, place]
  # Weights count only where the installation enables them.
  priority: kgateway.dev/route-weight
  otherOrders:
    - [priority, exactPath, regexPath, prefixLength, method, headers, query, age, namespace, name, place]
  misdirects: false
  normalises: [dotSegments, slashes, unreserved]
  quirks: []

- profile: kong
  controllers: [konghq.com/kic-gateway-controller]
  hosts: all
  listeners: shared
  # The router flavour "expressions", and then "traditional_compatible".
  order: [servedHostname, exactPath, regexPath, pathLength, method, headers, query, age, namespace, name, place]
  otherOrders:
    - [routeWithoutQuery, kindsOfTest, exactHostname, headers, patternThenLength]
  misdirects: false
  pathRegex: start
  valueRegex: anywhere
  normalises: [dotSegments, slashes, unreserved]
  quirks: [ownPaths]

# Rules with equal matches share the traffic, and other ties are not confirmed.
- profile: cilium
  controllers: [io.cilium/gateway-controller]
  hosts: oneTable
  listeners: covered
  order: [exactPath, regexPath, pathLength, method, headers, query]
  misdirects: false
  quirks: []

# No gateway: it is how Kuadrant picks the rule whose policies it applies.
- profile: kuadrant
  order: [servedHostname, exactPath, regexPath, pathLength, noMethod, headers, query, age, name, place]
  pathRegex: anywhere
  valueRegex: literal
  quirks: [textPrefixes]

# The Ingress API's own order, for a class whose controller has no profile. Only a default backend has a priority.
- profile: ingress
  order: [priority, hostname, exactPath, prefixLength]
  misdirects: false
  quirks: []

# A canary's rules test a header or a cookie. Only app-root and a default backend have a priority.
- profile: ingress-nginx
  controllers: [k8s.io/ingress-nginx]
  hosts: oneTable
  order: [priority, exactPath, pathLength, greaterPath, age, greaterName, headers, cookies, place]
  misdirects: false
  normalises: [dotSegments, slashes, allEscapes, hostDot]
  quirks: [oneLabelWildcards, forwardsAsSent]

# Ingresses and IngressRoutes. A priority that is not set is the length of the rule's text, and ties have no order.
- profile: traefik-routers
  controllers: [traefik.io/ingress-controller]
  order: [priority]
  misdirects: false
  pathRegex: anywhere
  valueRegex: anywhere
  normalises: [dotSegments, finalDots, slashes, unreserved, escapeCase, hostDot]
  quirks: [anyRepeat, rewritesText]

# Istio's own API. A VirtualService with a narrow exportTo has a priority.
- profile: istio-virtual-services
  hosts: oneTable
  listeners: pinnedSameName
  order: [notCatchAll, priority, age, name, place]
  misdirects: false
  normalises: [dotSegments]
  quirks: [looselyJoined]
