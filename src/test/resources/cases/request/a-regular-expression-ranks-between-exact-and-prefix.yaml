given:
  HTTPRoute n/r:
    parentRefs: [{name: g}]
    rules:
      - {matches: [{path: {value: /v1}}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{path: {type: RegularExpression, value: "/v[0-9]+"}}], backendRefs: [{name: green, port: 80}]}
      - {matches: [{path: {type: Exact, value: /v3}}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{path: {value: /h}, headers: [{name: a, type: RegularExpression, value: "x+"}]}], backendRefs: [{name: blue, port: 80}]}
requests:
  http://h/v2: [web r#2 green]
  http://h/v2/more: web 404
  http://h/v3: web r#3 blue
  "http://h/h | a: xx": web r#4 blue
  "http://h/h | a: xxy": web 404
  http://h/v1:
    - web r#2 green
    - beats r#1, as the winner's regular expression ranks above a prefix
    - but the rank of a regular expression decided against HTTPRoute n/r#rule-1, and each implementation chooses that rank
---
given:
  HTTPRoute n/r: {parentRefs: [{name: g}], rules: [{matches: [{path: {type: RegularExpression, value: "/(a"}}]}, {matches: [{path: {type: Prefix}}]}]}
requests:
  http://h/a:
    - web 404
    - 'but HTTPRoute n/r#rule-1 has a match that is left out, since "/(a" is not a usable RE2 expression: missing closing )'
    - but HTTPRoute n/r#rule-2 has a match that is left out, since spec.rules[1].matches[0].path.type is "Prefix", not PathPrefix or Exact or RegularExpression
findings: [error UnsupportedValue r, error UnsupportedValue r]
