apiVersion: v1
kind: Namespace
metadata:
  name: batch-lifecycle-sweep
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
# At midnight, in every namespace, delete the MPIJobs older than 7 days.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: sweep
  namespace: batch-lifecycle-sweep
spec:
  schedule: "0 0 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          serviceAccountName: sweep
          restartPolicy: Never
          nodeSelector:
            kubernetes.io/os: linux
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: sweep
              image: batch-lifecycle:dev
              imagePullPolicy: IfNotPresent
              args: [sweep, --kind=MPIJob, --max-age=168h]
              resources:
                requests: {cpu: 100m, memory: 128Mi}
                limits: {memory: 512Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sweep
  namespace: batch-lifecycle-sweep
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-sweep
rules:
  # List here each kind that the CronJob names.
  - apiGroups: [kubeflow.org]
    resources: [mpijobs]
    verbs: [get, list, delete]
  # For --namespace-selector.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  # Where the manager runs too, a job with a queue ends with its Gang.
  - apiGroups: [batchlifecycle.dev]
    resources: [gangs]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: batch-lifecycle-sweep
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: batch-lifecycle-sweep}
subjects:
  - {kind: ServiceAccount, name: sweep, namespace: batch-lifecycle-sweep}
