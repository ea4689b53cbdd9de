# Every production member audits for namespaces without an owner, and the first wave also refuses them.
apiVersion: serai.dev/v1alpha1
kind: ConstraintSet
metadata: {namespace: serai-system, name: owners}
spec:
  clusterSelector: {matchLabels: {env: prod}}
  enforceSelector:
    matchExpressions:
      - {key: wave, operator: In, values: ["1"]}
  objects:
    - apiVersion: templates.gatekeeper.sh/v1
      kind: ConstraintTemplate
      metadata: {name: k8sneedslabel}
      spec:
        crd:
          spec:
            names: {kind: K8sNeedsLabel}
            validation:
              openAPIV3Schema:
                type: object
                properties:
                  label: {type: string}
        targets:
          - target: admission.k8s.gatekeeper.sh
            rego: |
              package k8sneedslabel

              violation[{"msg": msg}] {
                not input.review.object.metadata.labels[input.parameters.label]
                msg := sprintf("add the label %v", [input.parameters.label])
              }
    - apiVersion: constraints.gatekeeper.sh/v1beta1
      kind: K8sNeedsLabel
      metadata: {name: namespaces-have-an-owner}
      spec:
        match:
          kinds: [{apiGroups: [""], kinds: [Namespace]}]
        parameters: {label: owner}
