- onException:
    id: constraint-failure
    description: Whatever fails below is told to the Constraint's author, and the pass is retried
    exception: [java.lang.Exception]
    steps:
      - to:
          id: warn-of-failure
          description: Record the cause as a Warning Event
          uri: cluster:event
          parameters:
            type: Warning
            reason: ConstraintReconcileFailed
            message: ${exception.message}

- route:
    id: constraint-sync
    description: Keeps one Gatekeeper constraint, the target, in the user cluster for each Constraint
    from:
      uri: cluster:watch
      parameters:
        kind: Constraint.kubermatic.k8c.io
        namespace: "{{constraint-namespace}}"
        deletions: false
      steps:
        - setVariable:
            id: keep-constraint
            description: Keep the Constraint at hand for the steps below
            name: constraint
            simple: ${body}

        - to:
            id: get-cluster
            description: Look up the Cluster, which may be paused
            uri: cluster:get
            parameters:
              kind: Cluster.kubermatic.k8c.io
              name: "{{cluster-name}}"
            variableReceive: cluster

        - filter:
            id: only-when-due
            description: Do nothing while the Cluster is paused, or once the Constraint is released
            method: {ref: constraint, method: needsWork}
            steps:
              - to:
                  id: recall
                  description: Find its targets, if the Constraint has no note of them
                  uri: direct:constraint-recall

              - filter:
                  id: only-active-constraints
                  description: A Constraint that is disabled or being deleted gets no target
                  method: {ref: constraint, method: wantsTarget}
                  steps:
                    - to:
                        id: enforce
                        description: Write the target first, so that a failure removes no protection
                        uri: direct:constraint-enforce

              - to:
                  id: clean-up
                  description: Then delete the targets that are no longer wanted
                  uri: direct:constraint-clean-up

- route:
    id: constraint-recall
    description: Finds the targets of a Constraint whose annotations were dropped, as by kubectl replace
    from:
      uri: direct:constraint-recall
      steps:
        - filter:
            id: only-without-claims
            description: Otherwise it is new, or its annotations name the kinds
            method: {ref: constraint, method: lacksClaims}
            steps:
              - to:
                  id: list-namesakes
                  description: List the constraints of its name, of every kind
                  uri: cluster:list
                  parameters:
                    cluster: user
                    group: constraints.gatekeeper.sh
                    field: metadata.name
                    value: ${header.CamelClusterName}
                    ignore: status
                  variableReceive: namesakes

- route:
    id: constraint-enforce
    description: Writes the target, after noting on the Constraint where it will be
    from:
      uri: direct:constraint-enforce
      steps:
        - setVariable:
            id: read-kind
            description: Take the target's kind from constraintType
            name: kind
            method: {ref: constraint, method: targetKind}

        - to:
            id: get-target
            description: Look up what stands in the target's place
            uri: cluster:get
            parameters:
              cluster: user
              group: constraints.gatekeeper.sh
              kind: ${variable.kind}
              name: ${header.CamelClusterName}
            variableReceive: found

        - bean:
            id: claim-kind
            description: Fail if that is someone else's, or add its kind to those that may hold a target
            ref: constraint
            method: claimKind

        - to:
            id: record-claim
            description: Store the kinds before the finalizer, which alone would look like Kubermatic's
            uri: cluster:apply
            parameters:
              kind: Constraint.kubermatic.k8c.io
              namespace: "{{constraint-namespace}}"
              whole: ""

        - to:
            id: add-finalizer
            description: Make the Constraint's deletion wait for the target's
            uri: cluster:finalizer
            parameters:
              add: &finalizer kubermatic.k8c.io/cleanup-gatekeeper-constraints

        - setVariable:
            id: build-target
            description: Turn the Constraint into a Gatekeeper constraint
            name: target
            method: {ref: constraint, method: buildTarget}

        - to:
            id: write-target
            description: Create or repair the target; the server refuses one from which it would drop a field
            variableSend: target
            uri: cluster:apply
            parameters:
              cluster: user
              group: constraints.gatekeeper.sh
              kind: ${variable.kind}
              whole: spec.match,spec.parameters,spec.enforcementAction

- route:
    id: constraint-clean-up
    description: Deletes our targets of an earlier type, or all of them if the Constraint is disabled or being deleted
    from:
      uri: direct:constraint-clean-up
      steps:
        - split:
            id: each-unwanted-kind
            description: Visit each kind that may hold a target and should not
            method: {ref: constraint, method: staleKinds}
            stopOnException: true
            steps:
              - to:
                  id: get-unwanted-target
                  description: Ask the server itself, since a cache may not have seen the target yet
                  uri: cluster:get
                  parameters:
                    cluster: user
                    group: constraints.gatekeeper.sh
                    kind: ${body}
                    name: ${header.CamelClusterName}
                    live: true

              - filter:
                  id: only-our-targets
                  description: Leave alone what someone else made
                  method: {ref: constraint, method: ownsTarget}
                  steps:
                    - to:
                        id: delete-target
                        description: Delete the target
                        uri: cluster:delete
                        parameters:
                          cluster: user
                          group: constraints.gatekeeper.sh
                          kind: ${body[kind]}

        - choice:
            id: finish-clean-up
            description: Only now that they are gone, stop tracking them
            when:
              - id: when-terminating
                description: The Constraint is being deleted
                method: {ref: constraint, method: isBeingDeleted}
                steps:
                  - to:
                      id: remove-finalizer
                      description: Let the Constraint go
                      uri: cluster:finalizer
                      parameters:
                        remove: *finalizer
            otherwise:
              id: when-staying
              description: The Constraint stays
              steps:
                - bean:
                    id: settle-claims
                    description: Keep only the kind that holds a target now
                    ref: constraint
                    method: settleClaims

                - to:
                    id: record-settled-claims
                    description: Store that on the Constraint, if it changed
                    uri: cluster:apply
                    parameters:
                      kind: Constraint.kubermatic.k8c.io
                      namespace: "{{constraint-namespace}}"
                      whole: ""
