given:
  Service far/s: {ports: [{port: 80}]}
  HTTPRoute n/r:
    parentRefs: [{name: g}]
    rules:
      - matches: [{path: {value: /split}}]
        backendRefs: [{name: blue, port: 80, weight: 2}, {name: green, port: 81}, {namespace: far, name: s, port: 80}]
      - {matches: [{path: {value: /gone}}], backendRefs: [{name: gone, port: 80}, {name: blue, port: 80, weight: 0}]}
      - {matches: [{path: {value: /none}}]}
      - matches: [{path: {value: /old/}}]
        filters: [{type: URLRewrite, urlRewrite: {hostname: inner, path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}}]
        backendRefs: [{name: blue, port: 80}]
requests:
  http://h/split: web r#1 50% blue, 25% green (the Service has no such port), 25% s (no ReferenceGrant permits it)
  http://h/gone: web r#2 500
  http://h/none: web r#3 500
  http://h/old: web r#4 blue as inner/
  http://h/old/a/: web r#4 blue as inner/a/
findings: [error RefNotPermitted r, warning BackendNotFound r, warning BackendNotFound r]
