given:
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: any, port: 80, protocol: HTTP}
      - {name: wild, port: 80, protocol: HTTP, hostname: "*.a.com"}
      - {name: exact, port: 80, protocol: HTTP, hostname: x.a.com}
routes:
  named: {listener: any, hostnames: [x.a.com, y.a.com], matches: [{path: {value: /named}}]}
  hostless: {listener: any, matches: [{path: {value: /hostless}}]}
requests:
  http://x.a.com/named: {others: status 404, traefik: named, kong: named}
  http://y.a.com/named: {others: named, specified: status 404, istio: status 404, kgateway: status 404, cilium: status 404}
  http://z.a.com/hostless: {others: hostless, specified: status 404}
---
given:
  Gateway n/g:
    gatewayClassName: c
    listeners:
      - {name: a, port: 443, protocol: HTTPS, hostname: a.com}
      - {name: b, port: 443, protocol: HTTPS, hostname: b.com}
routes:
  a: {listener: a}
  b: {listener: b}
requests:
  https://a.com/: {others: a}
  "https://a.com/ | Host: b.com": {others: status 404, specified: status 421, nginx: status 421, traefik: b, kong: b}
