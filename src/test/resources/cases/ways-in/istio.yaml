the first match wins, catch-alls go last, and a delegate stays inside its parent:
  objects:
    Gateway.networking.istio.io n/g:
      selector: {istio: ingressgateway}
      servers:
        - {port: {name: http, number: 80, protocol: HTTP}, hosts: ["*"]}
        - {port: {name: up, number: 80, protocol: HTTP}, hosts: [s.com], tls: {httpsRedirect: true}}
        - {port: {name: https, number: 443, protocol: HTTPS}, hosts: [n/s.com], tls: {mode: MUTUAL}}
    Gateway.networking.istio.io n/twin:
      selector: {istio: ingressgateway}
      servers: [{port: {name: http, number: 80, protocol: HTTP}, hosts: ["*"]}]
    VirtualService n/all:
      day: 1
      hosts: [x.com, s.com]
      gateways: [g]
      http: [{route: [{destination: {host: c}}]}, {match: [{uri: {prefix: /never}}], route: [{destination: {host: a}}]}]
    VirtualService n/api:
      day: 2
      hosts: [x.com]
      gateways: [n/twin]
      http:
        - {match: [{uri: {prefix: /api}, ignoreUriCase: true}], rewrite: {uri: /v1}, route: [{destination: {host: a.n.svc.cluster.local}}]}
        - {match: [{uri: {prefix: /d/}}], rewrite: {uri: /}, delegate: {name: part}}
    VirtualService n/part:
      http:
        - {match: [{uri: {prefix: /outside}}], route: [{destination: {host: a}}]}
        - {match: [{headers: {v: {exact: "2"}}}], route: [{destination: {host: b}}]}
    VirtualService n/mesh: {hosts: [m.com], http: [{route: [{destination: {host: gone}}]}]}
    AuthorizationPolicy istio-system/deny:
      selector: {matchLabels: {istio: ingressgateway}}
      action: DENY
      rules: [{to: [{operation: {paths: [/secret]}}]}]
  findings: [RuleShadowed VirtualService n/all]
  requests:
    http://x.com/APIary: a /v1ary
    http://x.com/never: c /never
    "http://x.com/d/e with v: 2": b /e
    http://x.com/outside: c /outside
    http://x.com/secret: "403"
    http://m.com/: "404"
    http://s.com/p: 301 https://s.com/p
    https://s.com/p: c /p clientTLS=on
