# The route files as the ConfigMap that both installs in k8s/ mount. List a new file here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: serai-system
configMapGenerator:
  - name: serai-routes
    files:
      - topology.camel.yaml
      - gateway-class.camel.yaml
      - tls-policy.camel.yaml
      - constraint-sync.camel.yaml
      - mesh-webhook.camel.yaml
      - fleet-sync.camel.yaml
      - guard.camel.yaml
    options:
      # kustomize would not rewrite the name in the Integration's mount.
      disableNameSuffixHash: true
      labels:
        app.kubernetes.io/name: serai
        # Camel K rolls the pods only for a ConfigMap with this label.
        camel.apache.org/integration: serai
