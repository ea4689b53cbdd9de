routes:
  old: {day: 1, login: true, matches: [{path: {value: /differ}}, {path: {value: /alike}}]}
  new: {day: 2, matches: [{path: {value: /differ}}]}
  twin: {day: 2, login: true, matches: [{path: {value: /alike}}]}
requests:
  http://h/differ:
    others: old with login on
    traefik: new or old with login unknown
    kong: new or old with login unknown
    cilium: new or old with login unknown
  http://h/alike:
    others: old with login on
    traefik: old or twin with login on
    kong: old or twin with login on
    cilium: old or twin with login on
---
routes:
  admin: {login: true, matches: [{path: {value: /admin}}]}
  heavy: {metadata: {annotations: {kgateway.dev/route-weight: "10"}}}
requests:
  http://h/admin: {others: admin with login on, kgateway: admin or heavy with login unknown}
