# Every request needs a login, but for health checks.
#   serai check -f examples/envoy-gateway -f examples/invariants/login.yaml
apiVersion: serai.dev/v1alpha1
kind: Invariant
metadata: {name: login}
spec:
  except: [{paths: [/healthz]}]
  require: {protections: [authentication]}
