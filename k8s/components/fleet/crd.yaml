apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: constraintsets.serai.dev
  labels: {app.kubernetes.io/name: serai}
spec:
  group: serai.dev
  scope: Namespaced
  names: {kind: ConstraintSet, plural: constraintsets, singular: constraintset}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Status, type: string, jsonPath: .status.summary}
        - {name: Enforced, type: integer, jsonPath: .status.enforced}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: Gatekeeper templates and constraints that Serai keeps on members of a fleet. It reads those of its own namespace.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                clusterSelector:
                  description: The members that get the objects. Absent selects none, and {} all.
                  type: object
                  properties:
                    matchLabels:
                      type: object
                      additionalProperties: {type: string}
                    matchExpressions:
                      type: array
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string}
                          operator: {type: string, enum: [In, NotIn, Exists, DoesNotExist]}
                          values: {type: array, items: {type: string}}
                enforceSelector:
                  description: If given, the other selected members get each constraint with enforcementAction dryrun.
                  type: object
                  properties:
                    matchLabels:
                      type: object
                      additionalProperties: {type: string}
                    matchExpressions:
                      type: array
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string}
                          operator: {type: string, enum: [In, NotIn, Exists, DoesNotExist]}
                          values: {type: array, items: {type: string}}
                updateSelector:
                  description: If given, the other selected members keep the last revision of the objects that went to all.
                  type: object
                  properties:
                    matchLabels:
                      type: object
                      additionalProperties: {type: string}
                    matchExpressions:
                      type: array
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string}
                          operator: {type: string, enum: [In, NotIn, Exists, DoesNotExist]}
                          values: {type: array, items: {type: string}}
                objects:
                  description: ConstraintTemplates, constraints and SyncSets as Gatekeeper takes them, in any order.
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required: [apiVersion, kind, metadata]
                    properties:
                      apiVersion: {type: string}
                      kind: {type: string}
                      metadata: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              properties:
                observedGeneration: {type: integer, format: int64}
                summary: {type: string}
                clusters: {type: integer, description: The selected members.}
                synced: {type: integer, description: Those that hold the revision that is meant for them.}
                enforced: {type: integer, description: Those where a Gatekeeper pod that serves admission has also accepted it.}
                audited: {type: integer, description: Those where each constraint has been audited.}
                violations: {type: integer, format: int64, description: The sum of the audits so far. It is 0 only once all have run.}
                revisions:
                  description: Which members hold which revision whole, the newest first.
                  type: array
                  items:
                    type: object
                    properties:
                      revision: {type: integer, format: int64, description: The generation that brought those objects.}
                      latest: {type: boolean}
                      clusters: {type: integer}
                      names: {type: array, maxItems: 10, items: {type: string}}
                failing:
                  description: The first ten members in trouble, by name.
                  type: array
                  maxItems: 10
                  items:
                    type: object
                    properties:
                      cluster: {type: string}
                      reason: {type: string}
                      message: {type: string}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
