given:
  HTTPRoute n/exact: {parentRefs: [{name: g}], hostnames: [x.a.com], rules: [{matches: [{path: {value: /app}}], backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/wild: {parentRefs: [{name: g}], hostnames: ["*.a.com"], rules: [{matches: [{path: {value: /app/long}}, {path: {value: /wild}}], backendRefs: [{name: green, port: 80}]}]}
requests:
  "http://X.A.com:80/app/long": [web exact#1 blue, "beats wild#1, as the winner's hostname x.a.com is more specific than *.a.com"]
  "http://10.0.0.1/app | Host: X.a.com:8080": web exact#1 blue
  http://y.x.a.com/app/long: web wild#1 green
  http://x.a.com/wild:
    - web wild#1 green
    - but routes with a more specific hostname have no rule for this request, so it falls through to *.a.com
  http://a.com/wild: web 404
  http://x.a.com/App: [web 404, "misses exact, as it needs prefix /app", "misses wild, as it needs prefix /app/long"]
  http://x.b.com/app: [web 404, "misses exact, as it needs hostname x.a.com", "misses wild, as it needs hostname *.a.com"]
  https://x.a.com/app: []
