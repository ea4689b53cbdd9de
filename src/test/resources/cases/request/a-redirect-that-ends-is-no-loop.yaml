given:
  Gateway n/g:
    gatewayClassName: c
    listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}]
  HTTPRoute n/up:
    parentRefs: [{name: g, sectionName: web}]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}]
  HTTPRoute n/app:
    parentRefs: [{name: g, sectionName: secure}]
    rules:
      - filters: [{type: RequestRedirect, requestRedirect: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /app}}}]
      - {matches: [{path: {value: /app}}], backendRefs: [{name: blue, port: 80}]}
      - matches: [{headers: [{name: X-Forwarded-Proto, value: http}]}]
        filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]
      - matches: [{path: {value: /app/form}, method: POST}]
        filters: [{type: RequestRedirect, requestRedirect: {statusCode: 303}}]
requests:
  https://h/x: secure app#1 302 https://h/app/x
