spec: {constraintType: A}
targets: {A: ""}
refusal: A labels exists in the user cluster and was not made from this Constraint
---
spec: {constraintType: A}
targets: {A: clusters-2}
refusal: A labels exists in the user cluster and was not made from this Constraint
---
spec: {constraintType: A, disabled: true}
targets: {A: ""}
expect: {deleted: [], settled: {}}
