given:
  Service n/copy: {ports: [{port: 80}]}
  Service far/copy: {ports: [{port: 80}]}
  HTTPRoute n/fine: {rules: [{filters: [{type: RequestMirror, requestMirror: {backendRef: {name: copy, port: 80}}}]}]}
  HTTPRoute n/mirror:
    rules: [{filters: [{type: RequestMirror, requestMirror: {backendRef: {namespace: far, name: copy, port: 80}}}]}]
  HTTPRoute n/auth: {rules: [{filters: [{type: ExternalAuth, externalAuth: {backendRef: {name: gone, port: 80}}}]}]}
undrawn: [Service n/copy, Service far/copy]
findings:
  - error RefNotPermitted HTTPRoute n/mirror
  - warning BackendNotFound HTTPRoute n/auth
