# Three clusters as Argo CD lists them. `serai check` needs no credentials, so these have none.
apiVersion: v1
kind: Secret
metadata:
  namespace: argocd
  name: cluster-eu-1
  labels: {argocd.argoproj.io/secret-type: cluster, env: prod, wave: "1"}
stringData: {name: eu-1, server: "https://eu-1.example.com"}
---
apiVersion: v1
kind: Secret
metadata:
  namespace: argocd
  name: cluster-eu-2
  labels: {argocd.argoproj.io/secret-type: cluster, env: prod, wave: "2"}
stringData: {name: eu-2, server: "https://eu-2.example.com"}
---
apiVersion: v1
kind: Secret
metadata:
  namespace: argocd
  name: cluster-lab
  labels: {argocd.argoproj.io/secret-type: cluster, env: dev}
stringData: {name: lab, server: "https://lab.example.com"}
