# Whoever may view a namespace may read its Gangs. Nobody but the manager writes them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [batchlifecycle.dev]
    resources: [flavors, gangs, jobkinds, queues]
    verbs: [get, list, watch]
---
# Whoever may submit jobs may ask what would become of one.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-plan
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [batchlifecycle.dev]
    resources: [planrequests]
    verbs: [create, get, delete]
