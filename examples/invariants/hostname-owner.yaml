# Only the namespace app may serve this hostname, whatever hostnames or wildcards other routes write.
#   serai check -f examples/envoy-gateway/platform.yaml -f examples/invariants/hostname-owner.yaml
apiVersion: serai.dev/v1alpha1
kind: Invariant
metadata: {name: app-hostname}
spec:
  requests: {hosts: [app.example.com]}
  require: {namespaces: [app]}
