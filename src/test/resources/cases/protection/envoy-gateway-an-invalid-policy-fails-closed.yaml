controller: envoy
given:
  SecurityPolicy n/broken:
    targetRefs: [{kind: HTTPRoute, name: h}]
    basicAuth: {users: {name: missing}}
    status: {ancestors: [{ancestorRef: {name: g}, conditions: [{type: Accepted, status: "False", reason: Invalid}]}]}
paths: {https h#rule-1: authentication on broken; refused 500, https other#rule-1: none}
