given:
  Gateway n/g:
    gatewayClassName: c
    listeners: [{name: web, port: 80, protocol: HTTP}, {name: secure, port: 443, protocol: HTTPS}]
  HTTPRoute n/up:
    parentRefs: [{name: g}]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}]
findings: ["error RedirectLoop up: in rule-1, following its redirect from https://any.invalid/ comes back to that URL"]
---
given:
  HTTPRoute n/a:
    parentRefs: [{name: g}]
    hostnames: [a.com]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {hostname: b.com}}]}]
  HTTPRoute n/b:
    parentRefs: [{name: g}]
    hostnames: [b.com]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {hostname: a.com}}]}]
  HTTPRoute n/leads-in:
    parentRefs: [{name: g}]
    hostnames: [c.com]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {hostname: a.com}}]}]
findings: [error RedirectLoop a, error RedirectLoop b]
---
given:
  HTTPRoute n/grows:
    parentRefs: [{name: g}]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /app}}}]}]
findings: ["error RedirectLoop grows: in rule-1, its redirects do not end"]
