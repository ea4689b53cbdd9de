# A team lets a dashboard call its API. Envoy Gateway accepts this policy, and uses it in place of the Gateway's, whole:
# /admin then needs no login. With the last line in force, the two are merged instead.
#   serai check --base examples/envoy-gateway/platform.yaml -f examples/envoy-gateway
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: {name: cors, namespace: app}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: admin}]
  cors: {allowOrigins: ["https://dashboard.example.com"]}
  # mergeType: StrategicMerge
