- route:
    id: fleet-sync
    description: Keeps on each member the objects of the ConstraintSets that select it
    from:
      uri: cluster:members
      parameters: {workers: 2}
      steps:
        - to: {id: read-hub, description: Read the sets and their revisions, uri: "direct:fleet-read-hub"}
        - to: {id: read-member, description: Read what the member has, uri: "direct:fleet-read-member"}
        - setVariable:
            id: plan-member
            description: Decide what it must gain and lose
            name: plan
            method: {ref: fleet, method: plan}
        - split:
            id: each-write
            description: Write what differs, constraints last
            simple: ${variable.plan.writes}
            steps:
              - to: {id: write-copy, description: Write one object, uri: "direct:fleet-write"}
        - filter:
            id: only-with-removals
            description: Then remove what a set has dropped, once all that it gives is there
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
            description: Put that into the member's status, for the next two routes
            uri: cluster:status
            parameters: {value: "${body}"}

- route:
    id: fleet-rollout
    description: Keeps each set's earlier versions, and has one member try a changed template before the rest get it
    from:
      uri: cluster:watch
      parameters: {kind: ConstraintSet.serai.dev, namespace: "{{operator-namespace}}", deletions: false, interval: 200, workers: 2}
      steps:
        - to:
            id: list-kept-revisions
            description: List the revisions so far
            uri: cluster:list
            parameters: {kind: ControllerRevision.apps, namespace: "{{operator-namespace}}", selector: serai.dev/owned}
            variableReceive: revisions
        - to:
            id: list-verdicts
            description: List the members, each with its Gatekeeper's verdicts
            uri: cluster:list
            parameters: {cluster: fleet, kind: Member.serai.dev}
            variableReceive: members
        - split:
            id: each-revision
            description: Decide which revisions are needed, which templates are accepted, and who tries the others
            method: {ref: fleet, method: revisions}
            steps:
              - to:
                  id: keep-revision
                  description: Store one; those that are left out go
                  uri: cluster:apply
                  parameters: {kind: ControllerRevision.apps, namespace: "{{operator-namespace}}", owned: true}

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

- route:
    id: fleet-read-hub
    description: Reads what is wanted
    from:
      uri: direct:fleet-read-hub
      steps:
        - to:
            id: get-set-crd
            description: Without this CRD, an empty list of sets would not mean that none is wanted
            uri: cluster:get
            parameters: {kind: CustomResourceDefinition.apiextensions.k8s.io, name: constraintsets.serai.dev}
            variableReceive: crd
        - to:
            id: list-sets
            description: List the sets
            uri: cluster:list
            parameters: {kind: ConstraintSet.serai.dev, namespace: "{{operator-namespace}}", ignore: status}
            variableReceive: sets
        - to:
            id: list-revisions
            description: List their revisions, which a member holds while the newest is not safe or not meant for it
            uri: cluster:list
            parameters: {kind: ControllerRevision.apps, namespace: "{{operator-namespace}}", selector: serai.dev/owned}
            variableReceive: revisions

- route:
    id: fleet-read-member
    description: Reads what a member's Gatekeeper has
    from:
      uri: direct:fleet-read-member
      steps:
        - to:
            id: list-templates
            description: List its templates
            uri: cluster:list
            parameters: {cluster: member, kind: ConstraintTemplate.templates.gatekeeper.sh}
            variableReceive: templates
        - to:
            id: list-constraints
            description: List its constraints of every kind; an audit that finds the same count is no news
            uri: cluster:list
            parameters: {cluster: member, group: constraints.gatekeeper.sh, ignore: "status.auditTimestamp, status.violations"}
            variableReceive: constraints
        - doTry:
            id: try-synced-data
            description: Read which data it syncs for templates
            steps:
              - to:
                  id: list-sync-sets
                  description: List its SyncSets
                  uri: cluster:list
                  parameters: {cluster: member, kind: SyncSet.syncset.gatekeeper.sh}
                  variableReceive: syncSets
              - to:
                  id: list-configs
                  description: List its Config, which may name further kinds
                  uri: cluster:list
                  parameters: {cluster: member, kind: Config.config.gatekeeper.sh, ignore: status}
                  variableReceive: configs
            doCatch:
              - id: catch-unknown-data
                description: That holds up only the sets that need such data, and they say so
                exception: [java.lang.Exception]
                steps:
                  - log: {id: note-unknown-data, description: Note why, message: "${exception.message}", loggingLevel: DEBUG}

- route:
    id: fleet-write
    description: Writes one object; a refusal holds up no other
    from:
      uri: direct:fleet-write
      steps:
        - doTry:
            id: try-write
            description: Go on whatever the member answers
            steps:
              - to: {id: apply-copy, description: Make the object so, uri: "direct:fleet-apply"}
            doCatch:
              - id: catch-refused-write
                description: The pass is retried all the same
                exception: [java.lang.Exception]
                steps:
                  - bean: {id: note-refused-write, description: Keep its words for the status, ref: fleet, method: noteRefusal}

- route:
    id: fleet-apply
    description: Makes one object so; the server refuses one from which it would drop a field
    from:
      uri: direct:fleet-apply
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
              - simple: ${body[kind]} == 'SyncSet'
                steps:
                  - to:
                      id: apply-sync-set
                      description: Make the SyncSet so
                      uri: cluster:apply
                      parameters: {cluster: member, kind: SyncSet.syncset.gatekeeper.sh}
            otherwise:
              steps:
                - to:
                    id: apply-constraint
                    description: Make the constraint so; it fails until Gatekeeper serves its kind
                    uri: cluster:apply
                    parameters: {cluster: member, group: constraints.gatekeeper.sh, ignore: status}

- route:
    id: fleet-prune
    description: Removes what no set gives any more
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
              - to: {id: remove-copy, description: Remove one object, uri: "direct:fleet-remove"}

- route:
    id: fleet-remove
    description: Removes one object; a refusal holds up no other
    from:
      uri: direct:fleet-remove
      steps:
        - doTry:
            id: try-removal
            description: Go on whatever the member answers
            steps:
              - to: {id: delete-copy, description: Delete the object, uri: "direct:fleet-delete"}
            doCatch:
              - id: catch-refused-removal
                description: The pass is retried all the same
                exception: [java.lang.Exception]
                steps:
                  - bean: {id: note-refused-removal, description: Keep its words for the status, ref: fleet, method: noteRefusal}

- route:
    id: fleet-delete
    description: Deletes one object
    from:
      uri: direct:fleet-delete
      steps:
        - choice:
            id: remove-by-kind
            description: Each API group is declared by a step of its own
            when:
              - simple: ${body[kind]} == 'ConstraintTemplate'
                steps:
                  - to: {id: retire-template, description: A template takes more care, uri: "direct:fleet-retire"}
              - simple: ${body[kind]} == 'SyncSet'
                steps:
                  - to:
                      id: delete-sync-set
                      description: Delete the SyncSet
                      uri: cluster:delete
                      parameters: {cluster: member, kind: SyncSet.syncset.gatekeeper.sh}
            otherwise:
              steps:
                - to:
                    id: delete-constraint
                    description: Delete the constraint
                    uri: cluster:delete
                    parameters: {cluster: member, group: constraints.gatekeeper.sh}

- route:
    id: fleet-retire
    description: Deletes a template once the member itself says that it has no constraint left
    from:
      uri: direct:fleet-retire
      steps:
        - to:
            id: ask-for-constraints
            description: Ask for constraints of that kind, whoever made them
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
