routes:
  root: {}
  admin: {matches: [{path: {value: /admin}}]}
  folder: {matches: [{path: {type: Exact, value: /folder/}}]}
requests:
  http://h/x/../admin: {others: admin}
  http://h//admin: {others: admin, specified: root, istio: root, cilium: root}
  http://h/%61dmin: {others: admin, specified: root, cilium: root}
  http://h/x/%2e%2e/admin: {others: admin, specified: root, cilium: root}
  http://h/admin%2Fx: {others: root, envoy: admin, nginx: admin}
  http://h/folder/.: {others: folder, traefik: root}
  http://h/Admin: {others: root}
