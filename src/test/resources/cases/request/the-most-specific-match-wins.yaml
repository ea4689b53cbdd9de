given:
  HTTPRoute n/r:
    parentRefs: [{name: g}]
    rules:
      - {backendRefs: [{name: blue, port: 80}]}
      - {matches: [{path: {value: /a/}}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{path: {value: /a}, queryParams: [{name: q, value: a b}, {name: q, value: ignored}]}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{path: {value: /a}, headers: [{name: X-Beta, value: "on"}, {name: x-beta, value: ignored}]}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{path: {value: /a}, method: POST}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{path: {type: Exact, value: /a/b}}], backendRefs: [{name: green, port: 80}]}
requests:
  http://h/ab: web r#1 blue
  http://h/A: web r#1 blue
  http://h/a: web r#2 blue
  http://h/x/../a/./c: web r#2 blue as h/a/c
  http://h/a?q=a%20b&q=later: web r#3 blue
  http://h/a?Q=a%20b: web r#2 blue
  "http://h/a?q=a+b | X-BETA: on": web r#4 blue
  "http://h/a | x-beta: ON": web r#2 blue
  http://h/a/b/: web r#2 blue
  "POST http://h/a/b?q=a+b | x-beta: on":
    - web r#6 green
    - beats r#5, as the winner matches the exact path
    - beats r#4, as the winner matches the exact path
    - beats r#3, as the winner matches the exact path
    - beats r#2, as the winner matches the exact path
    - beats r#1, as the winner matches the exact path
  "POST http://h/a?q=a+b | x-beta: on":
    - web r#5 blue
    - beats r#4, as the winner also matches the method
    - beats r#3, as the winner also matches the method
    - beats r#2, as the winner also matches the method
    - beats r#1, as the winner's prefix /a is longer
  http://h//a: [web r#1 blue, but the path is matched as it is written]
