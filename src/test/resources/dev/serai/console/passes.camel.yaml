# Routes for PassesPageIT. A global variable, which the test sets, names the object that is to fail or to be held.
- route:
    id: work
    from:
      uri: cluster:watch
      parameters: {kind: ServiceAccount, namespace: lab}
      steps:
        - to:
            id: list-settings
            uri: cluster:list
            parameters: {kind: ConfigMap, namespace: lab, selector: tier=web}
            variableReceive: settings
        - loop:
            id: while-held
            doWhile: true
            simple: "${header.CamelClusterName} == ${variable.global:hold}"
            steps:
              - delay: {id: nap, constant: 20, asyncDelayed: false}
        - filter:
            id: only-long
            simple: "${header.CamelClusterName} == 'long'"
            steps:
              - loop:
                  id: rounds
                  constant: 150
                  steps:
                    - setHeader: {id: count, name: Round, simple: "${exchangeProperty.CamelLoopIndex}"}
        - filter:
            id: only-writer
            simple: "${header.CamelClusterName} == 'writer'"
            steps:
              - to: {id: call-notes, uri: "direct:notes"}
        - filter:
            id: only-careful
            simple: "${header.CamelClusterName} == 'careful'"
            steps:
              - doTry:
                  id: attempt
                  steps:
                    - throwException: {id: stumble, exceptionType: java.lang.IllegalStateException, message: <b>a stone</b>}
                    - doCatch:
                        exception: [java.lang.IllegalStateException]
                        steps:
                          - setHeader: {id: recover, name: Recovered, constant: "yes"}
        - filter:
            id: only-endless
            simple: "${header.CamelClusterName} == 'ada' && ${variable.global:fail} == 'endless'"
            steps:
              - to: {id: descend, uri: "direct:abyss"}
        - filter:
            id: only-broken
            simple: "${header.CamelClusterName} == ${variable.global:fail}"
            steps:
              - throwException: {id: give-up, exceptionType: java.lang.IllegalStateException, message: out of luck}

- route:
    id: notes
    from:
      uri: direct:notes
      steps:
        - setBody:
            id: build-note
            language:
              language: manifest
              expression: |
                apiVersion: v1
                kind: ConfigMap
                metadata: {namespace: lab, name: note}
                data:
                  text: ${body[metadata][annotations][note]}
        - to:
            id: keep-note
            uri: cluster:apply
            parameters: {kind: ConfigMap, namespace: lab}

- route:
    id: abyss
    from:
      uri: direct:abyss
      steps:
        - to: {id: deeper, uri: "direct:abyss"}

- route:
    id: census
    from:
      uri: cluster:watch
      parameters: {batch: true, kinds: ServiceAccount in lab}
      steps:
        - filter:
            simple: "${variable.global:fail} == 'census'"
            steps:
              - throwException: {exceptionType: java.lang.IllegalStateException, message: lost count}

- route:
    id: door
    from:
      uri: cluster:admit
      parameters: {kind: Service, path: /door}
      steps:
        - filter:
            simple: "${header.CamelClusterName} == 'unwelcome'"
            steps:
              - to: {uri: "cluster:deny", parameters: {message: not you}}
        - filter:
            simple: "${header.CamelClusterName} == 'jammed'"
            steps:
              - throwException: {exceptionType: java.lang.IllegalStateException, message: the door is stuck}
