apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: serai-mesh-webhook
  labels:
    app.kubernetes.io/name: serai
    serai.dev/job: mesh-webhook
    serai.dev/inject-ca: serai-system # Serai fills in caBundle
webhooks:
  - name: smcp.mutation.serai.dev
    clientConfig:
      service: {namespace: serai-system, name: serai, port: 443, path: /mutate-smcp}
    rules:
      - apiGroups: [maistra.io]
        apiVersions: [v1, v2]
        resources: [servicemeshcontrolplanes]
        operations: [CREATE, UPDATE]
        scope: Namespaced
    # While Serai is down, meshes in these namespaces cannot be written.
    # With MESH_NAMESPACE set, make this `operator: In` with that namespace alone.
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [kube-system, serai-system]
    failurePolicy: Fail
    sideEffects: None
    timeoutSeconds: 10
    admissionReviewVersions: [v1, v1beta1]
