# What an AppWrapper may hold. To add a kind, create a ClusterRole with the
# label below. Each object is created only if its submitter could create it too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-wrappable
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        batchlifecycle.dev/aggregate-to-wrappable: "true"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: batch-lifecycle-wrappable
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: batch-lifecycle-wrappable}
subjects:
  - {kind: ServiceAccount, name: batch-lifecycle, namespace: batch-lifecycle}
---
# Secrets are left out: with them the manager could read every Secret in the cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-wrappable-defaults
  labels:
    batchlifecycle.dev/aggregate-to-wrappable: "true"
rules:
  - apiGroups: [""]
    resources: [configmaps, persistentvolumeclaims, pods, services]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [apps]
    resources: [deployments, replicasets, statefulsets]
    verbs: [get, list, watch, create, delete]
{{- grant (.Except "AppWrapper" "Pod") "" "get, list, watch, create, delete" }}
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims, resourceclaimtemplates]
    verbs: [get, list, watch, create, delete]
  # Where the API server guards owner references, making a wrapper an owner takes this.
  - apiGroups: [workload.codeflare.dev]
    resources: [appwrappers/finalizers]
    verbs: [update]
