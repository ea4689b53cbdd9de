controller: traefik.io/gateway-controller
given:
  HTTPRoute n/h:
    parentRefs: [{name: g}]
    rules:
      - {filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: chain}}]}
      - matches: [{path: {value: /second}}]
        filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: no-limit}}]
      - matches: [{path: {value: /third}}]
        filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: gone}}]
  Middleware n/chain: {chain: {middlewares: [{name: login}, {name: inner}]}}
  Middleware n/inner: {chain: {middlewares: [{name: ips}, {name: limit}]}}
  Middleware n/login: {basicAuth: {secret: a}}
  Middleware n/ips: {ipAllowList: {sourceRange: [10.0.0.0/8]}}
  Middleware n/limit: {rateLimit: {average: 5}}
  Middleware n/no-limit: {rateLimit: {average: 0}}
paths:
  https h#rule-1: authentication on login; authorization on ips; rateLimit on limit
  https h#rule-2: none
  https h#rule-3: authentication unknown gone; authorization unknown gone; rateLimit unknown gone
findings: [warning FilterNotFound HTTPRoute n/h]
