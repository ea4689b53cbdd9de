given:
  GRPCRoute n/r:
    parentRefs: [{name: g}]
    hostnames: [rpc.com]
    rules:
      - {matches: [{headers: [{name: a, value: b}]}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{method: {method: Get}}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{method: {service: shop.Cart}}], backendRefs: [{name: blue, port: 80}]}
      - {matches: [{method: {service: shop.Cart, method: Add}}], backendRefs: [{name: green, port: 80}]}
      - {matches: [{method: {type: RegularExpression, service: "^old\\..*$"}}], backendRefs: [{name: green, port: 80}]}
  HTTPRoute n/web: {parentRefs: [{name: g}], hostnames: [web.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
requests:
  POST http://rpc.com/shop.Cart/Add: [web r#4 green, "beats r#3, as the winner matches more of the method's name"]
  POST http://rpc.com/shop.Cart/Get: [web r#3 blue, "beats r#2, as the winner matches more of the service's name"]
  "POST http://rpc.com/shop.User/Get | a: b": web r#2 blue
  POST http://rpc.com/old.User/Put: web r#5 green
  POST http://rpc.com/shop.User/Put: web 404
---
given:
  GRPCRoute n/young: {day: 2, parentRefs: [{name: g}], hostnames: [x.a.com], rules: [{backendRefs: [{name: green, port: 80}]}]}
  HTTPRoute n/old: {day: 1, parentRefs: [{name: g}], hostnames: ["*.a.com"], rules: [{backendRefs: [{name: blue, port: 80}]}]}
requests:
  POST http://x.a.com/a/b: [web old#1 blue, "but GRPCRoute n/young is not tried, as it shares a hostname with the senior HTTPRoute n/old"]
findings: ["error Conflicted young: HTTPRoute n/old also serves x.a.com on Listener n/g#web"]
