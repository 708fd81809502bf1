# To let a RetentionPolicy sweep another kind, create a ClusterRole with the label
# below that may get, list, watch and delete it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-sweepable
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        batchlifecycle.dev/aggregate-to-sweepable: "true"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: batch-lifecycle-sweepable
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: batch-lifecycle-sweepable}
subjects:
  - {kind: ServiceAccount, name: batch-lifecycle, namespace: batch-lifecycle}
