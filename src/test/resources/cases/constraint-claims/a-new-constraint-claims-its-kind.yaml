spec: {constraintType: A}
expect: {claimed: {serai.dev/target-kinds: A}, deleted: [], settled: {serai.dev/target-kinds: A, serai.dev/held-kind: A}}
