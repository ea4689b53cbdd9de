# The kinds of policy that Serai understands. docs/catalogue.md describes each field.

# Gateway API

- group: gateway.networking.k8s.io
  kind: BackendTLSPolicy
  attach: [targetRef, targetRefs]
  targets: [Service, ServiceImport.multicluster.x-k8s.io, Backend.gateway.envoyproxy.io]
  sections: true
  sameTarget: oldest
  levels: replace
  onInvalid: closed
  protects:
    backendTLS:
      - any: [validation.caCertificateRefs, validation.wellKnownCACertificates]

- group: gateway.networking.k8s.io
  kind: Gateway
  attach: [inline]
  root: spec.tls.frontend
  exceptControllers: [traefik.io/gateway-controller, konghq.com/kic-gateway-controller, io.cilium/gateway-controller]
  levels: perPort
  protects:
    clientTLS:
      - {any: [validation], unless: [validation.mode=AllowInsecureFallback], test: https}
      # Istio does not read the mode.
      - {any: [validation], controllers: [istio.io/gateway-controller], test: https}
  answers:
    - any: [validation.caCertificateRefs.1]
      controllers: [istio.io/gateway-controller]
      test: https
      says: names two CAs for clients, and Istio takes only one

- group: gateway.networking.k8s.io
  kind: Listener
  attach: [inline]
  root: tls.options
  controllers: [istio.io/gateway-controller]
  levels: additive
  supersedes:
    (gateway.istio.io/tls-terminate-mode)=MUTUAL|ISTIO_MUTUAL|OPTIONAL_MUTUAL|ISTIO_SIMPLE: Gateway
  protects:
    clientTLS:
      - {any: [(gateway.istio.io/tls-terminate-mode)=MUTUAL|ISTIO_MUTUAL], test: terminatesTls}

- group: gateway.networking.k8s.io
  kind: HTTPRoute
  attach: [inline]
  root: externalAuth
  exceptControllers:
    - gateway.envoyproxy.io/gatewayclass-controller
    - gateway.nginx.org/nginx-gateway-controller
    - istio.io/gateway-controller
    - traefik.io/gateway-controller
  levels: additive
  protects:
    authentication:
      - any: [backendRef]
  opaque:
    - for: [authorization]

# Kuadrant

- group: kuadrant.io
  kind: AuthPolicy
  controllers: &kuadrant [istio.io/gateway-controller, gateway.envoyproxy.io/gatewayclass-controller]
  attach: [targetRef]
  targets: [Gateway, HTTPRoute, GRPCRoute]
  sections: true
  actsOn: [HTTPRoute, GRPCRoute]
  skip: [terminating, hostnameNotSubset, listenerSet]
  needs: Kuadrant.kuadrant.io
  matchedBy: kuadrant
  through: EnvoyExtensionPolicy.gateway.envoyproxy.io
  levels: defaultsOverrides
  rules:
    - when
    - patterns.*
    - rules.authentication.*
    - rules.metadata.*
    - rules.authorization.*
    - rules.callbacks.*
    - rules.response.success.headers.*
    - rules.response.success.filters.*
    - rules.response.unauthenticated
    - rules.response.unauthorized
  gates: [when, patterns]
  onInvalid: open
  protects:
    authentication:
      - {any: [rules.authentication.*], unless: [rules.authentication.*.anonymous], except: [anonymous], narrowedBy: [when], when: [when]}
    authorization:
      - {any: [rules.authorization.*], narrowedBy: [when], when: [when]}

- group: kuadrant.io
  kind: RateLimitPolicy
  controllers: *kuadrant
  attach: [targetRef]
  targets: [Gateway, HTTPRoute, GRPCRoute]
  sections: true
  actsOn: [HTTPRoute, GRPCRoute]
  skip: [terminating, hostnameNotSubset, listenerSet]
  needs: Kuadrant.kuadrant.io
  matchedBy: kuadrant
  through: EnvoyExtensionPolicy.gateway.envoyproxy.io
  levels: defaultsOverrides
  rules: [when, limits.*]
  gates: [when]
  onInvalid: open
  protects: &limits
    rateLimit:
      - {any: [limits.*.rates], narrowedBy: [when], when: [when]}

- group: kuadrant.io
  kind: TokenRateLimitPolicy
  controllers: *kuadrant
  attach: [targetRef]
  targets: [Gateway, HTTPRoute]
  sections: true
  actsOn: [HTTPRoute, GRPCRoute]
  skip: [terminating, hostnameNotSubset, listenerSet]
  needs: Kuadrant.kuadrant.io
  matchedBy: kuadrant
  through: EnvoyExtensionPolicy.gateway.envoyproxy.io
  levels: defaultsOverrides
  rules: [when, limits.*]
  gates: [when]
  onInvalid: open
  protects: *limits

- group: kuadrant.io
  kind: DNSPolicy
  attach: [targetRef]
  targets: [Gateway]
  sections: true
  skip: [terminating, listenerSet]
  requires: [hostname, route, address]
  sameTarget: oldest
  levels: perListener

- group: kuadrant.io
  kind: TLSPolicy
  attach: [targetRef]
  targets: [Gateway]
  sections: true
  skip: [terminating, listenerSet]
  requires: [hostname, terminatesTls, localSecrets]
  issuer: issuerRef
  sameTarget: oldest
  levels: perListener

# Envoy Gateway

- group: gateway.envoyproxy.io
  kind: SecurityPolicy
  controllers: &envoy [gateway.envoyproxy.io/gatewayclass-controller]
  attach: [targetRef, targetRefs, targetSelectors]
  targets: [Gateway, ListenerSet, HTTPRoute, GRPCRoute, TCPRoute]
  sections: true
  drawn: object
  actsOn: [HTTPRoute, GRPCRoute, TCPRoute, TLSRoute]
  onConnections: [authorization]
  skip: [unnamedRule, unusableCredentials]
  sameTarget: oldest
  levels: replaceOrPatch
  listKeys: {extAuth.contextExtensions: name}
  notInherited: {authorization.defaultAction: ""}
  onInvalid: closed
  protects:
    authentication:
      - any: [basicAuth, apiKeyAuth, extAuth]
      # With passThroughAuthHeader, a request that has a token is left to jwt.
      - {any: [oidc], unless: [oidc.passThroughAuthHeader]}
      - {any: [oidc], unless: [jwt.failOpen]}
      - {any: [jwt], unless: [jwt.optional, jwt.failOpen]}
    authorization:
      - {any: [authorization], unless: [authorization.defaultAction=Allow], test: canDeny}
      - {any: [authorization], with: [authorization.rules.*.action=Deny], test: canDeny}
  opaque:
    - {for: [authorization], any: [extAuth]}
  weakens:
    - {for: [authentication], any: [extAuth.failOpen], says: admits everyone while its extAuth service is down}
    - {for: [authorization], any: [authorization], test: admitsIpv4, says: admits every IPv4 address}
    - {for: [authorization], any: [authorization], test: admitsIpv6, says: admits every IPv6 address}
    - {for: [authorization], any: [authorization.defaultAction=Allow], says: admits whoever no rule denies}
    - {for: [authorization], any: [authorization.rules.*.operation], except: [action=Deny, principal], says: admits everyone to some requests}
  consults: [extAuth.http.backendRefs.*, extAuth.http.backendRef, extAuth.grpc.backendRefs.*, extAuth.grpc.backendRef]
  failsOpen: [extAuth.failOpen]
  callbacks: {oidc.redirectURL: /oauth2/callback, oidc.logoutPath: ""}
  testsAddress: [authorization.rules.*.principal.clientCIDRs]

- group: gateway.envoyproxy.io
  kind: BackendTrafficPolicy
  controllers: *envoy
  attach: [targetRef, targetRefs, targetSelectors]
  targets: &everywhere [Gateway, ListenerSet, HTTPRoute, GRPCRoute, TCPRoute, TLSRoute, UDPRoute]
  sections: true
  skip: [unnamedRule]
  sameTarget: oldest
  levels: replaceOrPatch
  listKeys:
    rateLimit.global.rules: "*"
    rateLimit.local.rules: "*"
    compression: type
    compressor: type
    httpUpgrade: type
  notInherited: {rateLimit.local.rules: clientSelectors}
  onInvalid: closed
  protects:
    rateLimit:
      # shadowMode is ignored on a local rule without selectors.
      - {any: [rateLimit.local.rules.*], unless: [rateLimit.type=Global], except: [clientSelectors], test: http}
      - {any: [rateLimit.local.rules.*], unless: [rateLimit.type=Global], except: [shadowMode], narrowedBy: [clientSelectors], test: http}
      - {any: [rateLimit.global.rules.*], unless: [rateLimit.type=Local], except: [shadowMode], narrowedBy: [clientSelectors], test: http}
  caveats:
    rateLimit.global.rules: needs the installation's rate-limit service; without one it answers 500, and while that is down it limits nothing

- group: gateway.envoyproxy.io
  kind: ClientTrafficPolicy
  controllers: *envoy
  attach: [targetRef, targetRefs, targetSelectors]
  targets: [Gateway, ListenerSet]
  sections: true
  skip: [sharedPort]
  sameTarget: oldest
  levels: replace
  onInvalid: closed
  supersedes: {tls.clientValidation: Gateway}
  findsAddress: [clientIPDetection, proxyProtocol, enableProxyProtocol]
  keeps: {path.disableMergeSlashes: slashes, path.escapedSlashesAction=KeepUnchanged: escapedSlashes}
  protects:
    clientTLS:
      - {any: [tls.clientValidation.mode=RequireAndVerify], test: terminatesTls}
      - {any: [tls.clientValidation], unless: [tls.clientValidation.mode, tls.clientValidation.optional], test: terminatesTls}

- group: gateway.envoyproxy.io
  kind: EnvoyExtensionPolicy
  controllers: *envoy
  attach: [targetRef, targetRefs, targetSelectors]
  targets: *everywhere
  sections: true
  drawn: objectOnGateway
  actsOn: [HTTPRoute, GRPCRoute]
  skip: [unnamedRule]
  generated: kuadrant.io/managed=true
  sameTarget: oldest
  levels: replaceOrPatch
  onInvalid: closed
  opaque:
    - for: [authentication, authorization, rateLimit]

- group: gateway.envoyproxy.io
  kind: EnvoyPatchPolicy
  controllers: *envoy
  attach: [targetRef]
  targets: [Gateway, GatewayClass]
  drawn: object
  generated: kuadrant.io/managed=true
  levels: additive
  opaque: [{}]

- group: gateway.envoyproxy.io
  kind: Backend
  controllers: *envoy
  attach: [backendRef]
  drawn: object
  levels: additive
  supersedes: {tls.insecureSkipVerify: BackendTLSPolicy.gateway.networking.k8s.io}
  protects:
    backendTLS:
      - {any: [tls.caCertificateRefs, tls.wellKnownCACertificates], unless: [tls.insecureSkipVerify]}

# It guards nothing, and is read for the gateway's profile.
- {group: gateway.envoyproxy.io, kind: EnvoyProxy, controllers: *envoy, attach: [parametersRef], drawn: object}

# It narrows its rule, rewrites, answers directly or adds credentials for the backend, and guards nothing.
- group: gateway.envoyproxy.io
  kind: HTTPRouteFilter
  controllers: *envoy
  attach: [filter]
  narrows: matches
  answers:
    - {any: [directResponse], status: directResponse.statusCode, says: answers in the backend's place}
  drawn: object
  levels: additive
  onInvalid: closed

# Istio

- group: security.istio.io
  kind: AuthorizationPolicy
  controllers: &istio [istio.io/gateway-controller, istio.io/mesh-controller]
  attach: [targetRef, targetRefs, workload]
  selector: selector.matchLabels
  targets: [Gateway, GatewayClass, Service]
  drawn: object
  actsOn: [HTTPRoute, GRPCRoute, TCPRoute, TLSRoute]
  skip: [waypoint, groupOmitted]
  levels: allowDeny
  testsAddress:
    - rules.*.from.*.source.ipBlocks
    - rules.*.from.*.source.notIpBlocks
    - rules.*.from.*.source.remoteIpBlocks
    - rules.*.from.*.source.notRemoteIpBlocks
  findsAddress: [rules.*.from.*.source.remoteIpBlocks, rules.*.from.*.source.notRemoteIpBlocks]
  trustsProxies: {proxy.istio.io/config: gatewayTopology}

- group: networking.istio.io
  kind: DestinationRule
  controllers: *istio
  attach: [host]
  host: host
  drawn: object
  levels: additive
  protects:
    backendTLS:
      - {any: [trafficPolicy.tls.mode=SIMPLE|MUTUAL|ISTIO_MUTUAL], unless: [trafficPolicy.tls.insecureSkipVerify]}
  disputes:
    trafficPolicy.tls.mode=DISABLE: BackendTLSPolicy.gateway.networking.k8s.io
    trafficPolicy.tls.insecureSkipVerify: BackendTLSPolicy.gateway.networking.k8s.io

- group: security.istio.io
  kind: RequestAuthentication
  controllers: *istio
  attach: [targetRef, targetRefs, workload]
  selector: selector.matchLabels
  targets: [Gateway, GatewayClass, Service]
  drawn: object
  actsOn: [HTTPRoute, GRPCRoute]
  skip: [waypoint, groupOmitted]
  levels: additive
  verifiesTokens: jwtRules

- group: extensions.istio.io
  kind: WasmPlugin
  controllers: *istio
  attach: [targetRef, targetRefs, workload]
  selector: selector.matchLabels
  targets: [Gateway, GatewayClass, Service]
  crossNamespace: true
  drawn: object
  skip: [waypoint]
  generated: kuadrant.io/managed=true
  levels: additive
  opaque:
    - for: [authentication, authorization, rateLimit]

- group: extensions.istio.io
  kind: TrafficExtension
  controllers: *istio
  attach: [targetRef, targetRefs, workload]
  selector: selector.matchLabels
  targets: [Gateway, GatewayClass, Service]
  drawn: object
  skip: [waypoint]
  levels: additive
  opaque:
    - for: [authentication, authorization, rateLimit]

- group: networking.istio.io
  kind: EnvoyFilter
  controllers: *istio
  attach: [targetRef, targetRefs, workload]
  selector: workloadSelector.labels
  targets: [Gateway]
  drawn: objectOnFirstGateway
  generated: kuadrant.io/managed=true
  levels: additive
  opaque: [{}]

# It guards nothing, and is here so that it is not taken for a policy that might.
- group: telemetry.istio.io
  kind: Telemetry
  controllers: *istio
  attach: [targetRef, targetRefs, workload]
  selector: selector.matchLabels
  targets: [Gateway, GatewayClass, Service]
  drawn: object
  skip: [waypoint]

# Flomesh

- group: gateway.flomesh.io
  kind: GatewayTLSPolicy
  attach: [targetRef]
  crossNamespace: true
  judgedByJob: true

# GKE

- group: networking.gke.io
  kind: GCPBackendPolicy
  controllers: &gke [networking.gke.io/gateway]
  attach: [targetRef]
  targets: &services [Service, ServiceImport.net.gke.io]
  sameTarget: oldest
  levels: replace
  protects:
    authentication:
      - any: [default.iap.enabled=true]
  # Cloud Armor's rules are not in the cluster.
  opaque:
    - {for: [authorization, rateLimit], any: [default.securityPolicy]}

- {group: networking.gke.io, kind: HealthCheckPolicy, controllers: *gke, attach: [targetRef], targets: *services}
- {group: networking.gke.io, kind: GCPGatewayPolicy, controllers: *gke, attach: [targetRef], targets: [Gateway]}

# NGINX Gateway Fabric. How a route's policy meets its Gateway's is not confirmed, so they are only listed.

- group: gateway.nginx.org
  kind: RateLimitPolicy
  controllers: &nginx [gateway.nginx.org/nginx-gateway-controller]
  attach: [targetRefs]
  targets: &gatewayOrRoute [Gateway, HTTPRoute, GRPCRoute]
  actsOn: [HTTPRoute, GRPCRoute]
  skip: [sharedPath]
  sameTarget: combineUnlessClash
  clashOn: [rateLimit.dryRun, rateLimit.logLevel, rateLimit.rejectCode]
  onInvalid: open
  protects:
    rateLimit:
      - {any: [rateLimit.local.rules], unless: [rateLimit.dryRun]}

- {group: gateway.nginx.org, kind: WAFPolicy, controllers: *nginx, attach: [targetRefs], targets: *gatewayOrRoute, skip: [sharedPath]}
- {group: gateway.nginx.org, kind: ClientSettingsPolicy, controllers: *nginx, attach: [targetRef, targetRefs], targets: *gatewayOrRoute, skip: [sharedPath]}
- {group: gateway.nginx.org, kind: ProxySettingsPolicy, controllers: *nginx, attach: [targetRefs], targets: *gatewayOrRoute, skip: [sharedPath]}
- {group: gateway.nginx.org, kind: ObservabilityPolicy, controllers: *nginx, attach: [targetRefs], targets: [HTTPRoute, GRPCRoute], skip: [sharedPath]}
- {group: gateway.nginx.org, kind: UpstreamSettingsPolicy, controllers: *nginx, attach: [targetRefs], targets: [Service]}
- {group: gateway.nginx.org, kind: SnippetsPolicy, controllers: *nginx, attach: [targetRefs], targets: [Gateway], opaque: [{}]}

- group: gateway.nginx.org
  kind: AuthenticationFilter
  controllers: *nginx
  attach: [filter]
  drawn: object
  levels: additive
  onInvalid: closed
  protects:
    authentication:
      - any: [type=Basic|JWT|OIDC]
  opaque:
    - {for: [authentication], unless: [type=Basic|JWT|OIDC]}
  caveats:
    type=JWT|OIDC: needs NGINX Plus; without it the rule answers 500

# kgateway

- group: gateway.kgateway.dev
  kind: TrafficPolicy
  controllers: &kgateway [kgateway.dev/kgateway]
  attach: [targetRefs, targetSelectors]
  targets: [Gateway, ListenerSet, HTTPRoute, GRPCRoute, XListenerSet.gateway.networking.x-k8s.io]
  sections: true
  actsOn: [HTTPRoute, GRPCRoute]
  skip: [unnamedRule]
  levels: perField
  hides: [users]
  reorderedBy: [kgateway.dev/inherited-policy-priority, kgateway.dev/policy-weight]
  protects:
    authentication:
      - {any: [jwtAuth], unless: [jwtAuth.disable, jwtAuth.extensionRef.jwt.validationMode=AllowMissing]}
      - {any: [basicAuth], unless: [basicAuth.disable]}
      - {any: [apiKeyAuth], unless: [apiKeyAuth.disable]}
      - {any: [oauth2], unless: [oauth2.disable]}
      - {any: [extAuth], unless: [extAuth.disable]}
    authorization:
      - any: [rbac]
    rateLimit:
      # An empty local switches an inherited limit off.
      - any: [rateLimit.local.tokenBucket]
        unless: [rateLimit.local.percentEnabled=0, rateLimit.local.percentEnforced=0]
        when: [rateLimit.local.percentEnabled<100, rateLimit.local.percentEnforced<100]
      - any: [rateLimit.global]
  opaque:
    - {for: [authorization], any: [extAuth], unless: [extAuth.disable]}
    - {for: [authorization], any: [acl]}
    - {for: [authentication, authorization, rateLimit], any: [extProc], unless: [extProc.disable]}
  follows:
    jwtAuth.extensionRef: GatewayExtension.gateway.kgateway.dev
    extAuth.extensionRef: GatewayExtension.gateway.kgateway.dev
  weakens:
    - {for: [authentication], any: [extAuth.extensionRef.extAuth.failOpen], says: admits everyone while its extAuth service is down}

- {group: gateway.kgateway.dev, kind: GatewayExtension, controllers: *kgateway, attach: [reference], drawn: object}

# Traefik

- group: traefik.io
  kind: Middleware
  controllers: [traefik.io/gateway-controller]
  attach: [filter]
  includes: chain.middlewares
  hides: &credentials [secret, password, token, key, authorization]
  drawn: object
  levels: additive
  protects:
    authentication:
      - any: [forwardAuth, basicAuth, digestAuth]
    authorization:
      - {any: [ipAllowList], unless: [ipAllowList.sourceRange covers IPv4 IPv6]}
      - {any: [ipWhiteList], unless: [ipWhiteList.sourceRange covers IPv4 IPv6]}
    rateLimit:
      - any: [rateLimit.average]
  opaque:
    - {for: [authorization], any: [forwardAuth]}
    - {for: [authentication, authorization, rateLimit], any: [plugin]}
  weakens:
    - for: [authorization]
      any: [ipAllowList.sourceRange covers IPv4, ipWhiteList.sourceRange covers IPv4]
      says: admits every IPv4 address
    - for: [authorization]
      any: [ipAllowList.sourceRange covers IPv6, ipWhiteList.sourceRange covers IPv6]
      says: admits every IPv6 address
  testsAddress: [ipAllowList, ipWhiteList]
  findsAddress:
    [ipAllowList.ipStrategy.depth, ipAllowList.ipStrategy.excludedIPs, ipWhiteList.ipStrategy.depth, ipWhiteList.ipStrategy.excludedIPs]

# Kong. A plugin that is not named here is opaque, and so is one whose settings are in a Secret.

- group: configuration.konghq.com
  kind: KongPlugin
  controllers: [konghq.com/kic-gateway-controller]
  attach: [filter, annotation]
  annotation: konghq.com/plugins
  fallback: KongClusterPlugin.configuration.konghq.com
  root: ""
  drawn: object
  levels: additive
  identity: plugin
  hides: *credentials
  onInvalid: open
  protects: &plugins
    authentication:
      - any: [plugin=key-auth|basic-auth|hmac-auth|jwt|oauth2|openid-connect|ldap-auth]
        unless: [disabled, config.anonymous, configFrom, configPatches]
        skipsPreflight: [config.run_on_preflight=false]
    authorization:
      - {any: [plugin=acl|ip-restriction], unless: [disabled, config.allow covers IPv4 IPv6]}
      - {any: [plugin=ip-restriction], with: [config.deny], unless: [disabled]}
    rateLimit:
      - {any: [plugin=rate-limiting|rate-limiting-advanced], unless: [disabled]}
  weakens: &openLists
    - {for: [authorization], any: [config.allow covers IPv4], unless: [disabled], says: admits every IPv4 address}
    - {for: [authorization], any: [config.allow covers IPv6], unless: [disabled], says: admits every IPv6 address}
  opaque: &otherPlugins
    - for: [authentication]
      any: [configFrom, configPatches]
      unless: [disabled, plugin=acl|ip-restriction|rate-limiting|rate-limiting-advanced]
    - unless:
        - disabled
        - plugin=key-auth|basic-auth|hmac-auth|jwt|oauth2|openid-connect|ldap-auth
        - plugin=acl|ip-restriction|rate-limiting|rate-limiting-advanced
        - plugin=cors|correlation-id|request-transformer|response-transformer|request-size-limiting|proxy-cache
        - plugin=prometheus|opentelemetry|zipkin|datadog|statsd|file-log|http-log|tcp-log|udp-log|syslog

- group: configuration.konghq.com
  kind: KongClusterPlugin
  controllers: [konghq.com/kic-gateway-controller]
  attach: [annotation]
  global: global=true
  globalClass: kong
  root: ""
  drawn: object
  levels: additive
  identity: plugin
  hides: *credentials
  onInvalid: open
  protects: *plugins
  weakens: *openLists
  opaque: *otherPlugins

- {group: configuration.konghq.com, kind: KongConsumer, attach: [consumer], annotation: konghq.com/plugins}
- {group: configuration.konghq.com, kind: KongConsumerGroup, attach: [consumer], annotation: konghq.com/plugins}
