routes:
  exact: {hostnames: [x.a.com], matches: [{path: {value: /a}}]}
  wild: {hostnames: ["*.a.com"], matches: [{path: {value: /}}, {path: {value: /a/b}}]}
  any: {}
requests:
  http://x.a.com/b: {others: status 404, specified: wild, traefik: wild, kong: wild}
  http://x.a.com/a/b/c: {others: exact, traefik: wild}
  http://z.y.a.com/: {others: wild}
  http://a.com/: {others: any}
  http://X.A.com/a: {others: exact}
  http://x.a.com./a: {others: any, traefik: exact, nginx: exact}
  http://y.a.com./a: {others: any, nginx: wild}
