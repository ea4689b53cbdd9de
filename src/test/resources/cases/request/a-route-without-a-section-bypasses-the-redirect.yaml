given:
  Gateway n/g:
    gatewayClassName: c
    listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}]
  HTTPRoute n/up:
    parentRefs: [{name: g, sectionName: web}]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}]
  HTTPRoute n/stray: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/secure: {parentRefs: [{name: g, sectionName: secure}], hostnames: [b.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/meant: {parentRefs: [{name: g, sectionName: web}, {name: g, port: 443}], hostnames: [c.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
  HTTPRoute n/acme:
    parentRefs: [{name: g}]
    rules: [{matches: [{path: {type: Exact, value: /.well-known/acme-challenge/t}}], backendRefs: [{name: blue, port: 80}]}]
requests:
  http://b.com/: web up#1 302 https://b.com/
findings:
  - "warning RedirectBypassed stray: rule-1 serves http://a.com/ in plain text on Listener n/g#web, ahead of the redirect to HTTPS in HTTPRoute n/up#rule-1"
---
given:
  Gateway n/g:
    gatewayClassName: c
    listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}]
  HTTPRoute n/no-redirect-here: {parentRefs: [{name: g}], hostnames: [a.com], rules: [{backendRefs: [{name: blue, port: 80}]}]}
requests:
  http://a.com/: web no-redirect-here#1 blue
