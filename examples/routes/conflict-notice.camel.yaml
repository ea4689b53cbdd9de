# yaml-language-server: $schema=../../schemas/route.schema.json
- route:
    id: conflict-notice
    description: Sends one notice of each GatewayTLSPolicy conflict
    from:
      uri: cluster:watch
      parameters:
        kind: GatewayTLSPolicy.gateway.flomesh.io
      steps:
        - filter:
            id: only-conflicts
            description: When the conflict ends the receipt is deleted, so the next one is news again
            simple: ${variable.stored[Accepted][reason]} == 'Conflicted' && ${header.CamelKubernetesEventAction} != 'DELETED'
            steps:
              - to:
                  id: get-receipt
                  description: Look up whether the notice has gone out, before a restart too
                  uri: cluster:get
                  parameters:
                    kind: ConfigMap
                    name: ${header.CamelClusterName}-conflict-told
                    selector: serai.dev/owned

              - filter:
                  id: only-untold-conflicts
                  description: Without a receipt, it has not
                  simple: ${body} == null
                  steps:
                    - to:
                        id: tell
                        description: If this fails there is no receipt, and the pass is retried
                        uri: direct:conflict-notice

              - setBody:
                  id: build-receipt
                  description: An empty ConfigMap beside the policy will do
                  language:
                    language: manifest
                    expression: |
                      metadata:
                        name: ${header.CamelClusterName}-conflict-told

              - to:
                  id: keep-receipt
                  description: Keep it for as long as the conflict lasts
                  uri: cluster:apply
                  parameters:
                    kind: ConfigMap
                    owned: true

- route:
    id: send-conflict-notice
    description: Posts the notice as JSON, and files it as a ConfigMap in Serai's namespace
    from:
      uri: direct:conflict-notice
      steps:
        - setBody:
            id: write-notice
            description: Say which policy lost, and to which
            language:
              language: manifest
              expression: |
                policy: ${header.CamelClusterNamespace}/${header.CamelClusterName}
                text: ${variable.stored[Accepted][message]}

        - setHeaders:
            id: address-notice
            description: camel-http and camel-kubernetes take their arguments from headers
            headers:
              - {name: Content-Type, constant: application/json}
              - {name: CamelKubernetesNamespaceName, constant: "{{operator-namespace}}"}
              - {name: CamelKubernetesConfigMapName, simple: "conflict-${uuid(random)}"}
              - {name: CamelKubernetesConfigData, simple: "${body}"}

        - marshal:
            id: notice-as-json
            description: A JSON library escapes the text
            json: {}

        - to:
            id: post-notice
            description: Send it to a chat's or a ticket system's hook
            uri: "{{notice-url:http://127.0.0.1:9000/notices}}"

        - to:
            id: file-notice
            description: Any camel-kubernetes producer can use Serai's own client
            uri: kubernetes-config-maps:///
            parameters:
              kubernetesClient: "#home"
              operation: createConfigMap
