- route:
    id: guard
    description: Refuses a write that newly breaks an Invariant, and warns of its other harms
    from:
      uri: cluster:admit
      parameters:
        path: /guard
        validating: true
        operations: CREATE, UPDATE, DELETE
        policies: true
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
          Kuadrant.kuadrant.io,
          Invariant.serai.dev,
          Namespace
      steps:
        - to:
            id: judge-write
            description: Send every request that the write touches through the cluster, before and after
            uri: cluster:impact

        - split:
            id: each-harm
            description: Go through the harms that no Invariant forbids
            simple: ${body[warnings]}
            steps:
              - to:
                  id: warn-of-harm
                  description: Have kubectl print it
                  uri: cluster:warn?message=${body}

        - filter:
            id: only-new-breaches
            description: Admit the write, unless a request would break an Invariant that it meets today
            simple: ${body[refusal]} != null
            steps:
              - to:
                  id: refuse-write
                  description: Give the request that shows it, and the remedy
                  uri: cluster:deny?message=${body[refusal]}

- route:
    id: guard-status
    description: Keeps each Invariant's status, and so catches what admission cannot
    from:
      uri: cluster:watch
      parameters:
        kind: Invariant.serai.dev
        deletions: false
        workers: 1
        interval: 1000
      steps:
        - to:
            id: prove-invariant
            description: Hold the Invariant against every request that it selects
            uri: cluster:proof

        - to:
            id: decide-holds
            description: Decide Holds from the proof
            uri: cluster:condition?type=Holds&status=${body[holds]}&reason=${body[reason]}&message=${body[message]}

        - to:
            id: write-invariant-status
            description: Write the condition and the witnesses, if they changed
            uri: cluster:status?value=${body[status]}

        - filter:
            id: only-bad-news
            description: Go on only if the status has changed, and the Invariant does not hold
            simple: ${header.CamelClusterWritten} == true && ${body[holds]} != 'True'
            steps:
              - to:
                  id: record-breach
                  description: Say so in an Event
                  uri: cluster:event?type=Warning&reason=${body[reason]}&message=${body[message]}
