# yaml-language-server: $schema=../../schemas/route.schema.json
- route:
    id: gateway-class
    description: Accepts or refuses each GatewayClass of our controller
    from:
      uri: cluster:watch
      parameters:
        kind: GatewayClass.gateway.networking.k8s.io
        deletions: false
        workers: 8
      steps:
        - filter:
            id: only-our-classes
            description: Leave the classes of other controllers alone
            method: {ref: gatewayClass, method: namesOurController}
            steps:
              - to:
                  id: get-parameters
                  description: Look up the ContourDeployment that the class names
                  uri: cluster:get
                  parameters:
                    kind: ContourDeployment.projectcontour.io
                    namespace: ${body[spec]?[parametersRef]?[namespace]}
                    name: ${body[spec]?[parametersRef]?[name]}
                  variableReceive: parameters

              - bean:
                  id: check-parameters
                  description: Decide Accepted from the reference and the Envoy settings
                  ref: gatewayClass
                  method: checkParameters

              - filter:
                  id: only-ownerless-classes
                  description: Someone must answer for each class
                  simple: ${body[metadata]?[labels]?[example.com/owner]} == null
                  steps:
                    - to:
                        id: refuse-ownerless-class
                        description: A False verdict beats a True one of the same type
                        uri: cluster:condition
                        parameters:
                          type: Accepted
                          status: "False"
                          reason: NoOwner
                          message: Label ${header.CamelClusterName} with example.com/owner=<team>

              - to:
                  id: get-class-crd
                  description: Look up which release of Gateway API is installed
                  uri: cluster:get
                  parameters:
                    kind: CustomResourceDefinition.apiextensions.k8s.io
                    name: gatewayclasses.gateway.networking.k8s.io
                  variableReceive: crd

              - bean:
                  id: check-version
                  description: Decide SupportedVersion from that release
                  ref: gatewayClass
                  method: checkVersion

              - to:
                  id: write-class-status
                  description: Write the conditions that the steps above decided, if they changed
                  uri: cluster:status
