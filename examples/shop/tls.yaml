# The tls-policy job decides which listeners ask for a client certificate.
# Where two policies disagree, the older wins; between equals, the first by name.
apiVersion: gateway.flomesh.io/v1alpha1
kind: GatewayTLSPolicy
metadata:
  name: partner-mtls
  namespace: edge
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public}
  ports:
    - port: 8443
      config: {mTLS: true}
---
apiVersion: gateway.flomesh.io/v1alpha1
kind: GatewayTLSPolicy
metadata:
  name: partner-trial
  namespace: edge
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public}
  ports:
    - port: 8443
      config: {mTLS: false}
