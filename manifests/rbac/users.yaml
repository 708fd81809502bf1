# Whoever may view a namespace may read its Gangs and its usage. Nobody but the manager writes them.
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
    resources: [flavors, gangs, jobkinds, noderecords, nodereservations, queues, usagerecords]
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
---
# Bind this role to those who may see the usage of every namespace, also of those that were deleted.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-usage
rules:
  - apiGroups: [batchlifecycle.dev]
    resources: [clusterusagerecords]
    verbs: [get, list, watch]
---
# The dashboard reads the manager's lease, to warn its user when no manager acts.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-liveness
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [batch-lifecycle]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: batch-lifecycle-liveness
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: batch-lifecycle-liveness}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
