spec: {match: {excludedNamespaces: [kube-system]}, parameters: {labels: [opa]}}
found: {match: {excludedNamespaces: [kube-system, mine], name: x}, parameters: {labels: [opa], exempt: all}}
expect: {match: {excludedNamespaces: [kube-system]}, parameters: {labels: [opa]}}
