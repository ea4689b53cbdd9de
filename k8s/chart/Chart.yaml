apiVersion: v2
name: serai
description: A Kubernetes policy operator whose controllers are Apache Camel YAML routes
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
