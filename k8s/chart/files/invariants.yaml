apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: invariants.serai.dev
  labels: {app.kubernetes.io/name: serai}
spec:
  group: serai.dev
  scope: Cluster
  names: {kind: Invariant, plural: invariants, singular: invariant}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Holds, type: string, jsonPath: '.status.conditions[?(@.type=="Holds")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Holds")].reason'}
        - {name: Violations, type: integer, jsonPath: .status.violations}
        - {name: Action, type: string, jsonPath: .spec.action}
        - {name: Witness, type: string, jsonPath: ".status.witnesses[0].request", priority: 1}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: A standing rule about requests, which Serai proves over all of them.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [require]
              properties:
                requests:
                  description: The requests that it is about. Each key narrows them; absent means every request.
                  type: object
                  properties:
                    gateways:
                      description: Each as NAMESPACE/NAME.
                      type: array
                      minItems: 1
                      maxItems: 100
                      items: {type: string, pattern: '^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$'}
                    hosts:
                      description: Exact, or a wildcard such as *.example.com.
                      type: array
                      minItems: 1
                      maxItems: 100
                      items: {type: string, pattern: '^(\*\.)?[A-Za-z0-9]([A-Za-z0-9.-]{0,251}[A-Za-z0-9])?$'}
                    paths:
                      description: Prefixes, by whole segments.
                      type: array
                      minItems: 1
                      maxItems: 100
                      items: {type: string, pattern: '^/[^*?#%\s]*$'}
                    methods:
                      description: Such as POST.
                      type: array
                      minItems: 1
                      maxItems: 100
                      items: {type: string, pattern: '^[A-Za-z]{1,32}$'}
                    backends:
                      description: Each as NAMESPACE/NAME.
                      type: array
                      minItems: 1
                      maxItems: 100
                      items: {type: string, pattern: '^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$'}
                except:
                  description: Requests that it is not about after all. Each item has the keys of requests.
                  type: array
                  maxItems: 100
                  items:
                    type: object
                    minProperties: 1
                    properties:
                      gateways:
                        type: array
                        minItems: 1
                        maxItems: 100
                        items: {type: string, pattern: '^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$'}
                      hosts:
                        type: array
                        minItems: 1
                        maxItems: 100
                        items: {type: string, pattern: '^(\*\.)?[A-Za-z0-9]([A-Za-z0-9.-]{0,251}[A-Za-z0-9])?$'}
                      paths:
                        type: array
                        minItems: 1
                        maxItems: 100
                        items: {type: string, pattern: '^/[^*?#%\s]*$'}
                      methods:
                        type: array
                        minItems: 1
                        maxItems: 100
                        items: {type: string, pattern: '^[A-Za-z]{1,32}$'}
                      backends:
                        type: array
                        minItems: 1
                        maxItems: 100
                        items: {type: string, pattern: '^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$'}
                require:
                  type: object
                  x-kubernetes-validations:
                    - rule: has(self.protections) || has(self.namespaces) || has(self.unserved) && self.unserved
                      message: "must have protections, namespaces or unserved: true"
                  properties:
                    protections:
                      description: Each is on wherever such a request is forwarded.
                      type: array
                      minItems: 1
                      maxItems: 100
                      items: {type: string, enum: [authentication, authorization, rateLimit, clientTLS, backendTLS]}
                    namespaces:
                      description: Only routes of these namespaces take such a request.
                      type: array
                      minItems: 1
                      maxItems: 100
                      items: {type: string, pattern: "^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$"}
                    unserved:
                      description: No such request is forwarded.
                      type: boolean
                action:
                  description: What admission does with a write that newly breaks it.
                  type: string
                  enum: [deny, warn]
                  default: deny
            status:
              type: object
              properties:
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
                violations:
                  description: How many rules of routes break it, or may.
                  type: integer
                witnesses:
                  description: A request for each of the first ten of those rules.
                  type: array
                  maxItems: 10
                  items:
                    type: object
                    properties:
                      request: {type: string}
                      object: {type: string}
                      message: {type: string}
