an exact path wins, then the longest prefix by segments, then the oldest:
  objects:
    Ingress n/old: {day: 1, paths: [x.com Prefix /api a, x.com Exact /api/v1 b, "x.com Any /docs/ c:web", x.com Prefix / c]}
    Ingress n/new: {day: 2, paths: [x.com Prefix /api b]}
  findings: [RuleShadowed Ingress n/new]
  requests:
    http://x.com/api: a /api
    http://x.com/api/v1: b /api/v1
    http://x.com/api/v1/x: a /api/v1/x
    http://x.com/apiary: c /apiary
    http://x.com/x/../%61pi: a /x/../%61pi
    http://x.com/docs: 301 http://x.com/docs/
    http://x.com/docs/a: c /docs/a

on a tie the greater name is older:
  objects:
    Ingress n/a: {paths: [x.com Prefix / a]}
    Ingress n/b: {paths: [x.com Prefix / b]}
  findings: [RuleShadowed Ingress n/a]
  requests: {"http://x.com/": b /}

a request never falls from one server to another, and a wildcard is one label:
  objects:
    Ingress n/one: {paths: [a.x.com Prefix /a a, "*.x.com Prefix /b b", "- Prefix / c"], nginx: {}}
  requests:
    http://a.x.com/b: "404"
    http://z.x.com/b: b /b
    http://z.x.com/c: "404"
    http://y.z.x.com/b: c /b
    http://other.org/a: c /a

one rewrite makes patterns of the whole host:
  objects:
    Ingress n/plain: {paths: [x.com Exact /status a, x.com Prefix /docs/ c, y.com Exact /status a]}
    Ingress n/cut: {paths: ["x.com Any /app(/|$)(.*) b"], nginx: {rewrite-target: /$2}}
    Ingress n/whole: {paths: [x.com Prefix /old c], nginx: {rewrite-target: /}}
  requests:
    http://x.com/STATUS-page: a /STATUS-page
    http://y.com/STATUS: "404"
    http://x.com/docs: "404"
    http://x.com/app/a/b: b /a/b
    http://x.com/App: b /
    http://x.com/apple: "404"
    http://x.com/old/a: c /

a pattern beyond RE2 is unknown, and no mistake:
  objects:
    Ingress n/a: {paths: ["x.com Any /a/(?!b) a"], nginx: {use-regex: true}}
  requests:
    http://x.com/a/c: a /a/c authentication=unknown authorization=unknown rateLimit=unknown backendTLS=unknown

a certificate redirects the whole host:
  objects:
    Ingress n/tls: {day: 1, tls: [{hosts: [other.com]}], paths: [x.com Prefix /a a]}
    Ingress n/plain: {day: 2, paths: [x.com Prefix /b b, x.com Prefix /.well-known/acme-challenge/t c]}
    Ingress n/open: {day: 3, paths: [x.com Prefix /c c], nginx: {ssl-redirect: false}}
    Ingress n/forced: {paths: [y.com Prefix / c], nginx: {force-ssl-redirect: true}}
  requests:
    http://x.com/b: 308 https://x.com/b
    http://x.com/none: 308 https://x.com/none
    https://x.com/none: "404"
    http://x.com/c: c /c
    http://x.com/.well-known/acme-challenge/t: c /.well-known/acme-challenge/t
    http://y.com/: 308 https://y.com/

aliases, www, app-root, a default backend and redirects:
  objects:
    Ingress n/a:
      day: 1
      paths: [x.com Prefix /a a]
      defaultBackend: {service: {name: c, port: {number: 80}}}
      nginx: {server-alias: "alias.com, real.com", from-to-www-redirect: true, app-root: /a}
    Ingress n/b: {day: 2, paths: [x.com Prefix /b b, real.com Prefix /r b]}
    Ingress n/gone: {paths: [gone.com Prefix / b], nginx: {permanent-redirect: "https://new.org$request_uri", permanent-redirect-code: 308}}
  requests:
    http://alias.com/b: b /b
    http://real.com/a: "404"
    http://www.x.com/a: 308 http://x.com/a
    http://x.com/: 302 http://x.com/a
    http://x.com/else: c /else
    http://gone.com/p: 308 https://new.org/p

a canary lends its backend, and not its guards:
  objects:
    Ingress n/main: {paths: [x.com Prefix / a, y.com Prefix / a], nginx: {limit-rps: 5}}
    Ingress n/canary:
      paths: [x.com Prefix / b]
      nginx: {canary: true, canary-weight: 20, canary-by-header: beta, canary-by-cookie: beta, auth-url: "http://l"}
  requests:
    http://x.com/: 20% b and 80% a / rateLimit=on
    http://y.com/: 20% b and 80% a / rateLimit=on
    "http://x.com/ with beta: always": b / rateLimit=on
    "http://x.com/ with beta: never with cookie: beta=always": a / rateLimit=on
    "http://x.com/ with cookie: beta=always": b / rateLimit=on

annotations give, weaken and break guards:
  objects:
    Ingress n/basic: {paths: [x.com Prefix /basic a], nginx: {auth-type: basic, auth-secret: s}}
    Ingress n/all: {paths: [x.com Prefix /all a], nginx: {whitelist-source-range: "10.0.0.0/8, 0.0.0.0/0"}}
    Ingress n/any: {paths: [x.com Prefix /any a], nginx: {auth-url: "http://l", allowlist-source-range: 10.0.0.0/8, satisfy: any}}
    Ingress n/only: {paths: [x.com Prefix /only a], nginx: {allowlist-source-range: "10.0.0.0/8,::1", satisfy: any}}
    Ingress n/limit: {paths: [x.com Prefix /limit a], nginx: {limit-rpm: 9, limit-allowlist: 10.0.0.1}}
    Ingress n/zero: {paths: [x.com Prefix /zero a], nginx: {limit-rps: 0, limit-connections: 3, proxy-read-timeout: 9}}
    Ingress n/bad: {paths: [x.com Prefix /bad a], nginx: {whitelist-source-range: 10.0.0/8}}
    Ingress n/tls: {paths: [x.com Prefix /tls a], nginx: {backend-protocol: HTTPS, proxy-ssl-secret: n/ca, proxy-ssl-verify: "on"}}
    Ingress n/client: {paths: [m.com Prefix /a a], nginx: {auth-tls-secret: n/ca}}
    Ingress n/beside: {paths: [m.com Prefix /b b]}
  requests:
    http://x.com/basic: a /basic authentication=on
    http://x.com/all: a /all
    http://x.com/any: a /any authentication=conditional authorization=conditional
    http://x.com/only: a /only authorization=on
    http://x.com/limit: a /limit rateLimit=conditional
    http://x.com/zero: a /zero
    http://x.com/bad: "503"
    http://x.com/tls: a /tls backendTLS=on
    https://m.com/b: b /b clientTLS=on
    http://m.com/b: b /b

the ConfigMap guards every location, and refuses snippets:
  objects:
    ConfigMap ingress-nginx/ingress-nginx-controller: {top: {data: {global-auth-url: "http://l", whitelist-source-range: 10.0.0.0/8}}}
    Ingress n/a: {paths: [x.com Prefix /a a, x.com Prefix /.well-known/acme-challenge c]}
    Ingress n/b: {paths: [x.com Prefix /b b], nginx: {enable-global-auth: false, whitelist-source-range: 0.0.0.0/0}}
    Ingress n/code: {paths: [x.com Prefix /code b], nginx: {configuration-snippet: "deny all;"}}
    Ingress n/far: {paths: [x.com Prefix /far b], nginx: {auth-type: basic, auth-secret: other/s}}
  findings: [UnsupportedValue Ingress n/code]
  requests:
    http://x.com/a: a /a authentication=on authorization=on
    http://x.com/.well-known/acme-challenge/t: c /.well-known/acme-challenge/t authorization=on
    http://x.com/b: b /b
    http://x.com/code: "404"
    http://x.com/far: "503"

a server snippet clouds the other Ingresses of its host:
  objects:
    Ingress n/code: {paths: [x.com Prefix /code b], nginx: {server-snippet: "x"}}
    Ingress n/a: {paths: [x.com Prefix /a a], nginx: {auth-type: basic, auth-secret: s}}
  requests:
    http://x.com/a: a /a authentication=unknown authorization=unknown rateLimit=unknown backendTLS=unknown

another controller follows the API, and its annotations are unknown:
  objects:
    Ingress n/a: {class: acme, paths: [x.com Prefix /a/ a, "*.y.com Exact /e b", "x.com Prefix /p c:none"], annotations: {cert-manager.io/issuer: i}}
    Ingress n/b: {class: acme, paths: [x.com Prefix /a/b b], annotations: {acme.io/guard: staff}}
  findings: [BackendNotFound Ingress n/a]
  requests:
    http://x.com/a: a /a
    http://x.com/a/b/c: b /a/b/c authentication=unknown authorization=unknown rateLimit=unknown backendTLS=unknown
    http://z.y.com/e: b /e
    http://z.z.y.com/e: "404"
    http://x.com/p: "500"

among patterns the server's own root comes before an exact one:
  objects:
    Ingress n/one: {paths: [x.com Exact / a, x.com Any /b b], nginx: {use-regex: "true"}}
  requests: {"http://x.com/": "404", "http://x.com./b": b /b}
