given:
  Gateway n/g: {gatewayClassName: c, listeners: [{name: web, port: 8080, protocol: HTTP}]}
  HTTPRoute n/r:
    parentRefs: [{name: g}]
    hostnames: [h]
    rules:
      - matches: [{path: {value: /scheme}}]
        filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 301}}]
      - matches: [{path: {value: /host}}]
        filters: [{type: RequestRedirect, requestRedirect: {hostname: other}}]
      - matches: [{path: {value: /port}}]
        filters: [{type: RequestRedirect, requestRedirect: {port: 80, path: {type: ReplaceFullPath, replaceFullPath: /new}}}]
      - matches: [{path: {value: /prefix}}]
        filters: [{type: RequestRedirect, requestRedirect: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /new/}}}]
requests:
  http://h:8080/scheme?a=1: web r#1 301 https://h/scheme?a=1
  http://h:8080/host: web r#2 302 http://other:8080/host
  http://h:8080/port/a: web r#3 302 http://h/new
  http://h:8080/prefix/a: web r#4 302 http://h:8080/new/a
