- route:
    id: fleet-sync
    description: Keeps on each member the templates and constraints of the ConstraintSets that select it
    from:
      uri: cluster:members
      parameters: {workers: 2}
      steps:
        - to:
            id: get-set-crd
            description: Without this CRD, an empty list of sets would not mean that none is wanted
            uri: cluster:get
            parameters: {kind: CustomResourceDefinition.apiextensions.k8s.io, name: constraintsets.serai.dev}
            variableReceive: crd
        - to:
            id: list-sets
            description: List the sets on the hub
            uri: cluster:list
            parameters: {kind: ConstraintSet.serai.dev, namespace: "{{operator-namespace}}", ignore: status}
            variableReceive: sets
        - to:
            id: list-templates
            description: List the member's templates
            uri: cluster:list
            parameters: {cluster: member, kind: ConstraintTemplate.templates.gatekeeper.sh}
            variableReceive: templates
        - to:
            id: list-constraints
            description: List its constraints of every kind; an audit that finds the same count is no news
            uri: cluster:list
            parameters: {cluster: member, group: constraints.gatekeeper.sh, ignore: "status.auditTimestamp, status.violations"}
            variableReceive: constraints
        - setVariable:
            id: plan-member
            description: Decide what the member must gain and lose
            name: plan
            method: {ref: fleet, method: plan}
        - split:
            id: each-write
            description: Write what differs, templates first
            simple: ${variable.plan.writes}
            steps:
              - to: {id: write-copy, description: Write one object, uri: "direct:fleet-write"}
        - filter:
            id: only-with-removals
            description: Then remove what no set gives any more
            simple: ${variable.plan.removals.size} > 0
            steps:
              - to: {id: prune-member, description: Remove those objects, uri: "direct:fleet-prune"}
        - bean:
            id: judge-member
            description: Note how far the member has come with each set, and what Gatekeeper says
            ref: fleet
            method: report
        - to:
            id: report-member
            description: Put that into the member's status, for the route fleet-status
            uri: cluster:status
            parameters: {value: "${body}"}

- route:
    id: fleet-write
    description: Writes one template or constraint; a refusal holds up no other
    from:
      uri: direct:fleet-write
      steps:
        - doTry:
            id: try-write
            description: Go on whatever the member answers
            steps:
              - choice:
                  id: write-by-kind
                  description: Each API group is declared by a step of its own
                  when:
                    - simple: ${body[kind]} == 'ConstraintTemplate'
                      steps:
                        - to:
                            id: apply-template
                            description: Make the template so
                            uri: cluster:apply
                            parameters: {cluster: member, kind: ConstraintTemplate.templates.gatekeeper.sh}
                  otherwise:
                    steps:
                      - to:
                          id: apply-constraint
                          description: Make the constraint so; it fails until Gatekeeper serves its kind
                          uri: cluster:apply
                          parameters: {cluster: member, group: constraints.gatekeeper.sh, ignore: status}
            doCatch:
              - id: catch-refused-write
                description: The pass is retried all the same
                exception: [java.lang.Exception]
                steps:
                  - bean: {id: note-refused-write, description: Keep its words for the status, ref: fleet, method: noteRefusal}

- route:
    id: fleet-prune
    description: Removes constraints, and a template once the member itself says that it has no constraint left
    from:
      uri: direct:fleet-prune
      steps:
        - to:
            id: confirm-set-crd
            description: Ask the hub itself whether the sets went with their CRD
            uri: cluster:get
            parameters: {kind: CustomResourceDefinition.apiextensions.k8s.io, name: constraintsets.serai.dev, live: true}
            variableReceive: crd
        - split:
            id: each-removal
            description: Remove each object, unless they did
            method: {ref: fleet, method: confirmedRemovals}
            steps:
              - doTry:
                  id: try-removal
                  description: Go on whatever the member answers
                  steps:
                    - choice:
                        id: remove-by-kind
                        description: A template takes more care than a constraint
                        when:
                          - simple: ${body[kind]} == 'ConstraintTemplate'
                            steps:
                              - to:
                                  id: ask-for-constraints
                                  description: Ask the member itself for constraints of that kind, whoever made them
                                  uri: cluster:list
                                  parameters: {cluster: member, group: constraints.gatekeeper.sh, kind: "${body[defines]}", live: true}
                                  variableReceive: left
                              - filter:
                                  id: only-unused-templates
                                  description: They would go with the template
                                  simple: ${variable.left.size} == 0
                                  steps:
                                    - to:
                                        id: delete-template
                                        description: Delete the template
                                        uri: cluster:delete
                                        parameters: {cluster: member, kind: ConstraintTemplate.templates.gatekeeper.sh}
                        otherwise:
                          steps:
                            - to:
                                id: delete-constraint
                                description: Delete the constraint
                                uri: cluster:delete
                                parameters: {cluster: member, group: constraints.gatekeeper.sh}
                  doCatch:
                    - id: catch-refused-removal
                      description: The pass is retried all the same
                      exception: [java.lang.Exception]
                      steps:
                        - bean: {id: note-refused-removal, description: Keep its words for the status, ref: fleet, method: noteRefusal}

- route:
    id: fleet-status
    description: Adds the members' reports up in each set's status, every two seconds at most
    from:
      uri: cluster:watch
      parameters: {kind: ConstraintSet.serai.dev, namespace: "{{operator-namespace}}", deletions: false, interval: 2000, workers: 2}
      steps:
        - to:
            id: list-members
            description: List the members, each with its state and its last report
            uri: cluster:list
            parameters: {cluster: fleet, kind: Member.serai.dev}
            variableReceive: members
        - setVariable:
            id: tally-set
            description: Count them, and decide Ready
            name: counts
            method: {ref: fleet, method: tally}
        - to:
            id: write-set-status
            description: Write the counts and the condition, if they changed
            uri: cluster:status
            parameters: {value: "${variable.counts}"}
