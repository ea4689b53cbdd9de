given:
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: a, port: 443, protocol: HTTPS, hostname: "*.a.com"}
      - {name: b, port: 443, protocol: HTTPS, hostname: b.com}
      - {name: passed, port: 443, protocol: TLS, hostname: "*.db.com", tls: {mode: Passthrough}}
      - {name: raw, port: 5432, protocol: TCP}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [x.a.com, b.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  TLSRoute n/one: {parentRefs: [{name: g}], hostnames: [one.db.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  TLSRoute n/rest: {parentRefs: [{name: g}], hostnames: ["*.x.db.com"], rules: [{backendRefs: [{name: green, port: 80}]}]}
  TCPRoute n/tcp: {parentRefs: [{name: g}], rules: [{backendRefs: [{name: green, port: 80}]}]}
requests:
  "https://y.a.com/ | Host: x.a.com": a web#1 blue
  "https://x.a.com/ | Host: b.com": a 421
  "https://x.a.com/ | Host: c.com": a 404
  "https://one.db.com/any | Host: b.com": passed one#1 blue
  https://y.x.db.com/: passed rest#1 green
  https://two.db.com/: passed closed
  tcp://any:5432: raw tcp#1 green
