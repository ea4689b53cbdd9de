routes:
  root: {}
  path: {matches: [{path: {type: RegularExpression, value: "/v[0-9]"}}]}
  header: {matches: [{headers: [{name: v, type: RegularExpression, value: "[0-9]"}]}]}
requests:
  http://h/v1: {others: path}
  http://h/v1/x: {others: root, traefik: path, nginx: path, kong: path}
  http://h/x/v1: {others: root, traefik: path}
  "http://h/ | v: a1": {others: root, traefik: header, nginx: header, kong: header}
