routes:
  plain: {matches: [{path: {value: /a}}]}
  method: {matches: [{path: {value: /a}, method: POST}]}
  headers: {matches: [{path: {value: /a}, headers: [{name: x, value: "1"}, {name: y, value: "2"}]}]}
  query: {matches: [{path: {value: /a}, queryParams: [{name: q, value: "1"}]}]}
  longer: {matches: [{path: {value: /a/long}}]}
  posts: {matches: [{path: {value: /a/posts}, method: POST}]}
requests:
  "POST http://h/a/x | x: 1 | y: 2": {others: method, envoy: headers, kong: headers or method}
  "http://h/a/x?q=1 | x: 1 | y: 2": {others: headers}
  http://h/a/x?q=1: {others: query, kong: plain or query}
  POST http://h/a/long/x: {others: longer, traefik: method, kong: longer or method}
  http://h/a/posts/x: {others: plain, nginx: status 404}
  "http://h/a/x | x: 0,1 | y: 2": {others: plain, nginx: headers}
  http://h/a/x?q=0&q=1: {others: plain, traefik: query}
