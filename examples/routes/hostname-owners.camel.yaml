# yaml-language-server: $schema=../../schemas/route.schema.json
- route:
    id: hostname-owners
    description: Refuses an HTTPRoute that asks for a hostname of another namespace's route, wildcards included
    from:
      uri: cluster:admit
      parameters: {kind: HTTPRoute.gateway.networking.k8s.io, path: /hostname-owners}
      steps:
        - to:
            id: list-routes
            description: Look up who has which hostnames
            uri: cluster:list?kind=HTTPRoute.gateway.networking.k8s.io
            variableReceive: routes

        - split:
            id: each-clash
            description: Compare the hostnames that are new in this request; a route with none asks for all
            jq: |
              def asked: if . == null then [] elif (.spec.hostnames | length) == 0 then ["*"] else .spec.hostnames end;
              def covers($host): . == $host or (startswith("*") and (.[1:] as $rest | $host | endswith($rest)));
              [(asked - ($oldObject | asked))[] as $new
               | $routes[] | select(.metadata.namespace != header("CamelClusterNamespace")) | . as $route
               | .spec.hostnames[]? | select(covers($new) or (. as $had | $new | covers($had)))
               | "\($new) overlaps \(.), which namespace \($route.metadata.namespace) owns"]
            steps:
              - to:
                  id: refuse-hostname
                  description: The first clash ends the route
                  uri: cluster:deny?message=${body}
