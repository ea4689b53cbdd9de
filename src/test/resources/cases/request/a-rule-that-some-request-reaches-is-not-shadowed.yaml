given:
  Gateway n/g:
    gatewayClassName: c
    listeners: [{name: a, port: 80, protocol: HTTP, hostname: a.com}, {name: rest, port: 80, protocol: HTTP}]
  HTTPRoute n/app: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/canary: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{matches: [{headers: [{name: beta, value: "1"}]}], backendRefs: [{name: green, port: 80}]}]}
  HTTPRoute n/fallback: {parentRefs: [{name: g}], rules: [{backendRefs: [{name: green, port: 80}]}]}
  HTTPRoute n/regex: {parentRefs: [{name: g}], hostnames: [b.com], rules: [{matches: [{path: {type: RegularExpression, value: "/a.*"}}]}, {matches: [{path: {value: /a}}]}]}
requests:
  http://c.com/: rest fallback#1 green
