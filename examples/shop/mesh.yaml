# The mesh-webhook job gives this a version and a profile, and turns automatic OpenShift routes off.
apiVersion: maistra.io/v2
kind: ServiceMeshControlPlane
metadata:
  name: basic
  namespace: istio-system
spec:
  security:
    dataPlane: {mtls: true}
