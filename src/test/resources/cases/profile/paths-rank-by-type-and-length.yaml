routes:
  short: {matches: [{path: {value: /a}}]}
  long: {matches: [{path: {value: /a/b/c/d/e}}]}
  pattern: {matches: [{path: {type: RegularExpression, value: /a/.*}}]}
  exact: {matches: [{path: {type: Exact, value: /a/x}}]}
requests:
  http://h/a/x: {others: exact, kong: exact or pattern}
  http://h/a/y: {others: pattern, istio: short}
  http://h/a/b/c/d/e: {others: pattern, istio: long, traefik: long, nginx: long, kong: long or pattern}
  http://h/a/b/c/d/e/f: {others: pattern, istio: long, traefik: long}
---
routes:
  short: {day: 1, matches: [{path: {type: RegularExpression, value: /a.*}}]}
  long: {day: 2, matches: [{path: {type: RegularExpression, value: /a/b.*}}]}
  bare: {day: 1, matches: [{path: {value: /c}}]}
  slashed: {day: 2, matches: [{path: {value: /c/}}]}
requests:
  http://h/a/b: {others: long, specified: short, kgateway: short, kong: long or short}
  http://h/c/x: {others: slashed, specified: bare, istio: bare, kgateway: bare, kong: bare or slashed}
---
routes:
  both: {day: 1, matches: [{path: {value: /c/}}, {path: {value: /c}}]}
  slashed: {day: 2, matches: [{path: {value: /c/}}]}
requests:
  http://h/c/x: {envoy: both, traefik: slashed}
