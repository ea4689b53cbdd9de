adopt: true
spec: {constraintType: A}
targets: {A: ""}
expect: {claimed: {serai.dev/target-kinds: A}, deleted: [], settled: {serai.dev/target-kinds: A, serai.dev/held-kind: A}}
---
adopt: true
spec: {constraintType: A, disabled: true}
targets: {A: ""}
expect: {deleted: [], settled: {}}
