# yaml-language-server: $schema=../../schemas/route.schema.json
- route:
    id: copy-secret
    description: Keeps a copy of each Secret labelled example.com/shared in every Namespace labelled example.com/secrets
    from:
      uri: cluster:watch
      parameters: {kind: Secret, namespace: "{{operator-namespace}}", selector: example.com/shared, deletions: false}
      steps:
        - to:
            id: list-receivers
            description: Look up the Namespaces; one that gains or loses the label brings another pass
            uri: cluster:list
            parameters: {kind: Namespace, selector: example.com/secrets}
            variableReceive: receivers

        - split:
            id: each-copy
            description: Build a copy for each, but for the Secret's own and those that are being deleted
            jq: |
              [$receivers[].metadata as $to
               | select($to.name != .metadata.namespace and $to.deletionTimestamp == null)
               | {type, data, metadata: {namespace: $to.name, name: .metadata.name}}]
            steps:
              - to:
                  id: keep-copy
                  description: Create it, repair it, and delete it once no pass applies it
                  uri: cluster:apply
                  parameters: {kind: Secret, namespace: "${body[metadata][namespace]}", whole: data, owned: true}
