the longest text wins, whatever its host, and a prefix is of characters:
  objects:
    Middleware n/login: {basicAuth: {secret: s}}
    IngressRoute n/r:
      routes:
        - {match: "Host(`x.com`) && PathPrefix(`/admin`)", middlewares: [{name: login}], services: [{name: a, port: 80}]}
        - {match: "Host(`x.com`) || Host(`www.x.com`)", services: [{name: b, port: web}]}
        - {match: "PathPrefix(`/admin/open`) && !(Method(`POST`) || Header(`a`, `b`))", services: [{name: c, port: 80}]}
        - {match: "Path(`/low`) && Path(`/low`) && !Host(`y.com`) && Query(`q`, `1`)", priority: 1, services: [{name: c, port: 80}]}
        - {match: "HostRegexp(`^.+\\.z\\.com$`) && PathRegexp(`\\.css$`)", services: [{name: c, port: 80}]}
        - {match: "Host(`x.com`) &&", services: [{name: c, port: 80}]}
  findings: [UnsupportedValue IngressRoute n/r]
  requests:
    http://x.com/administrator: a /administrator authentication=on
    https://www.x.com/admin: b /admin
    http://x.com/admin/open: c /admin/open
    "http://x.com/admin/open with a: b": a /admin/open authentication=on
    http://x.com/low?q=1: b /low
    http://o.com/low?q=1: c /low
    http://y.com/low?q=1: "404"
    "http://a.b.z.com/s.css with host: a.b.z.com:80": c /s.css

an Ingress competes with IngressRoutes, and names its middlewares across providers:
  objects:
    IngressClass t: {controller: traefik.io/ingress-controller}
    Middleware n/cut-api: {stripPrefix: {prefixes: [/api]}}
    Middleware n/add: {addPrefix: {prefix: /v1}}
    Middleware n/both: {chain: {middlewares: [{name: cut-api}, {name: add}]}}
    Middleware n/https: {redirectScheme: {scheme: https, permanent: true}}
    Ingress n/a:
      class: ""
      paths: [x.com Prefix /api a, "*.w.com Prefix / b"]
      annotations: {traefik.ingress.kubernetes.io/router.middlewares: "n-https@kubernetescrd, n-both@kubernetescrd"}
      nginx: {auth-url: "http://l"}
    Ingress n/file: {class: t, paths: [f.com Prefix / a], annotations: {traefik.ingress.kubernetes.io/router.middlewares: sso@file}}
    Ingress n/last: {class: t, defaultBackend: {service: {name: c, port: {number: 80}}}}
    IngressRoute n/r: {routes: [{match: "Host(`x.com`) && PathPrefix(`/api/two`)", services: [{name: b, port: 80}]}]}
  requests:
    http://x.com/api/x: 301 https://x.com/api/x
    https://x.com/apiary: a /v1/ary
    https://x.com/api/two: b /api/two
    https://a.w.com/: b /v1/
    https://a.a.w.com/: c /
    https://f.com/: a / authentication=unknown authorization=unknown rateLimit=unknown

entry points and TLS options:
  objects:
    TLSOption n/client: {clientAuth: {clientAuthType: RequireAndVerifyClientCert}}
    IngressRoute n/one: {tls: {options: {name: client}}, routes: [{match: "Host(`a.com`) || Host(`b.com`)", services: [{name: a, port: 80}]}]}
    IngressRoute n/two: {entryPoints: [websecure], tls: {}, routes: [{match: "Host(`b.com`) && Path(`/x`)", services: [{name: b, port: 80}]}]}
    IngressRoute n/own: {entryPoints: [inner], routes: [{match: "Host(`c.com`)", services: [{name: c, port: 80}]}]}
    IngressRoute n/ip: {entryPoints: [web], routes: [{match: "Host(`d.com`) && ClientIP(`10.0.0.0/8`)", services: [{name: c, port: 80}]}]}
  findings: [RuleShadowed IngressRoute n/two]
  requests:
    https://a.com/: a / clientTLS=on
    http://a.com/: "404"
    https://b.com/: a /
    https://c.com/: c /
    http://d.com/: c / authentication=unknown authorization=unknown rateLimit=unknown
