- route:
    id: topology
    description: Keeps the graph of gateways, routes and policies, as DOT, in the ConfigMap topology
    from:
      uri: cluster:watch
      parameters:
        batch: true
        interval: 1000
        writeRate: 204800
        # Also reads every kind of policy: those of the catalogue, and any other that has this label or a targetRef.
        crdLabel: gateway.networking.k8s.io/policy
        kinds: >-
          GatewayClass.gateway.networking.k8s.io,
          Gateway.gateway.networking.k8s.io,
          ListenerSet.gateway.networking.k8s.io,
          HTTPRoute.gateway.networking.k8s.io,
          GRPCRoute.gateway.networking.k8s.io,
          TLSRoute.gateway.networking.k8s.io,
          TCPRoute.gateway.networking.k8s.io,
          UDPRoute.gateway.networking.k8s.io,
          ReferenceGrant.gateway.networking.k8s.io,
          IngressClass.networking.k8s.io,
          Ingress.networking.k8s.io,
          IngressRoute.traefik.io,
          TLSOption.traefik.io,
          Gateway.networking.istio.io,
          VirtualService.networking.istio.io,
          Namespace,
          Service,
          Deployment.apps,
          StatefulSet.apps,
          Invariant.serai.dev,
          Kuadrant.kuadrant.io,
          Limitador.limitador.kuadrant.io,
          Certificate.cert-manager.io,
          Issuer.cert-manager.io,
          ClusterIssuer.cert-manager.io,
          ConfigMap in {{operator-namespace}} with kuadrant.io/topology=true
        # What controllers rewrite all day, and no step reads. A change to these alone brings no pass.
        ignore: >-
          status of Service,
          status of Deployment.apps,
          status of StatefulSet.apps,
          status of Ingress.networking.k8s.io,
          status of Invariant.serai.dev,
          status.conditions of Gateway.gateway.networking.k8s.io,
          status.addresses.value,
          status.listeners.attachedRoutes,
          status.listeners.conditions.message,
          status.listeners.conditions.lastTransitionTime,
          status.parents.conditions.message,
          status.parents.conditions.lastTransitionTime
      steps:
        - bean:
            id: log-changes
            description: Log one line for each change since the last pass
            ref: topology
            method: logChanges
        - to:
            id: read-published-graph
            description: Read what is published, so that a kind that cannot be read never shrinks it
            uri: cluster:get
            parameters:
              kind: ConfigMap
              namespace: "{{operator-namespace}}"
              name: topology
            variableReceive: published
        - bean:
            id: build-graph
            description: Link the objects by Gateway API's rules
            ref: topology
            method: build
        - to:
            id: render-graph
            description: Render DOT; above 900 KiB, a folded graph and the full text in gzipped parts
            uri: bean:topology?method=render
            variableReceive: publication
        - split:
            id: write-parts
            description: Write the parts first, so that the main ConfigMap never names one that is missing
            method: {ref: topology, method: parts}
            stopOnException: true
            steps:
              - to:
                  id: write-part
                  description: Write one part
                  uri: cluster:apply
                  parameters:
                    kind: ConfigMap
                    namespace: "{{operator-namespace}}"
                    selector: serai.dev/topology-part
        - bean:
            id: describe-graph-configmap
            description: Put the text, the part count and the checksum in the main ConfigMap
            ref: topology
            method: configMap
        - to:
            id: publish-graph
            description: Write the main ConfigMap, and leave other writers' keys as they are
            uri: cluster:apply
            parameters:
              kind: ConfigMap
              namespace: "{{operator-namespace}}"
              name: topology
        - to:
            id: list-parts
            description: List the stored parts
            uri: cluster:list
            parameters:
              kind: ConfigMap
              namespace: "{{operator-namespace}}"
              selector: serai.dev/topology-part
        - split:
            id: remove-unused-parts
            description: Remove the parts that a larger graph left
            method: {ref: topology, method: unusedParts}
            stopOnException: true
            steps:
              - to:
                  id: remove-part
                  description: Remove one part
                  uri: cluster:delete
                  parameters:
                    kind: ConfigMap
                    namespace: "{{operator-namespace}}"
                    selector: serai.dev/topology-part
