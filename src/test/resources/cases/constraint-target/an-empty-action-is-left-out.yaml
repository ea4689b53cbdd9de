spec: {enforcementAction: ""}
expect: {match: {}}
