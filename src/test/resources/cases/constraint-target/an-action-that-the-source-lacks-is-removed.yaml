spec: {enforcementAction: ""}
found: {match: {}, enforcementAction: warn}
expect: {match: {}}
