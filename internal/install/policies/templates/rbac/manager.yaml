apiVersion: v1
kind: ServiceAccount
metadata:
  name: batch-lifecycle
  namespace: batch-lifecycle
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-manager
rules:
  - apiGroups: [batchlifecycle.dev]
    resources: [gangs]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [batchlifecycle.dev]
    resources: [clusterusagerecords]
    verbs: [list, create, update, delete]
  - apiGroups: [batchlifecycle.dev]
    resources: [usagerecords]
    verbs: [list, create, patch]
  - apiGroups: [batchlifecycle.dev]
    resources: [noderecords]
    verbs: [list, watch, create, update, delete]
  - apiGroups: [batchlifecycle.dev]
    resources: [flavors, jobkinds, nodereservations, queues]
    verbs: [list, watch]
  - apiGroups: [batchlifecycle.dev]
    resources: [retentionpolicies]
    verbs: [get, list, watch]
  - apiGroups: [batchlifecycle.dev]
    resources: [planrequests]
    verbs: [list, watch, delete]
  - apiGroups: [batchlifecycle.dev]
    resources: [jobkinds/status, nodereservations/status, queues/status, retentionpolicies/status, planrequests/status]
    verbs: [update]

  # Suspending, resuming and ending jobs; deleting them after their TTL.
{{- grant (.Except "Pod") "" "get, list, watch, patch, delete" }}
{{- grant (.Except "Pod") "/status" "patch" }}

  # Pods are created as dry runs, to learn what the API server would admit. Queued pods are marked and ungated.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [namespaces, pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources: [limitranges, resourcequotas]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaimtemplates]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list, watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]

  # Quoting why a gang's pods can't be created, and seeing when that may have changed.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  - apiGroups: [""]
    resources: [resourcequotas]
    verbs: [get]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    verbs: [list]

  # Reading how long a rollout may keep its queue over a limit.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get]

  # Giving a wrapper the claims of its StatefulSets, which then last as long as it does.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [patch]

  # Checking at start-up that the admission policies are there.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings, validatingadmissionpolicies, validatingadmissionpolicybindings]
    verbs: [get]

  # Checking who asks for /metrics, and what a wrapper's submitter may create.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]

  # The embedded kube-scheduler.
  - apiGroups: [""]
    resources: [pods/binding]
    verbs: [create]
  - apiGroups: [""]
    resources: [namespaces, nodes, replicationcontrollers, services]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [list, watch, update]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, csinodes, csistoragecapacities, storageclasses, volumeattachments]
    verbs: [list, watch]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, devicetaintrules, resourceslices]
    verbs: [list, watch]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims/status, resourceclaims/binding]
    verbs: [update, patch]
  - apiGroups: [""]
    resources: [pods/finalizers]
    verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: batch-lifecycle-manager
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: batch-lifecycle-manager}
subjects:
  - {kind: ServiceAccount, name: batch-lifecycle, namespace: batch-lifecycle}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: batch-lifecycle-leader-election
  namespace: batch-lifecycle
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [batch-lifecycle]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: batch-lifecycle-leader-election
  namespace: batch-lifecycle
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: batch-lifecycle-leader-election}
subjects:
  - {kind: ServiceAccount, name: batch-lifecycle, namespace: batch-lifecycle}
---
# Before a job's last retry is declared spent, its nodes' heartbeats are read.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: batch-lifecycle-heartbeats
  namespace: kube-node-lease
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: batch-lifecycle-heartbeats
  namespace: kube-node-lease
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: batch-lifecycle-heartbeats}
subjects:
  - {kind: ServiceAccount, name: batch-lifecycle, namespace: batch-lifecycle}
