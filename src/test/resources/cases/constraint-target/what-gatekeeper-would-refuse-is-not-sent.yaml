name: sixty-four-characters-are-one-more-than-gatekeeper-will-ever-use
spec: {}
refusal: Gatekeeper refuses a name of more than 63 characters
---
spec: {constraintType: ""}
refusal: spec.constraintType is "", but must be the kind of a ConstraintTemplate
---
spec: {constraintType: Secret.example.com}
refusal: spec.constraintType is "Secret.example.com", but must be the kind of a ConstraintTemplate
