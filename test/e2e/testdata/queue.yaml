apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata:
  name: e2e
spec:
  preemption:
    minRuntimeSeconds: 0
  lifecycle:
    forceDeleteAfterSeconds: 10
    recoveryTimeoutSeconds: 5
    retryDelaySeconds: 1
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 1000
---
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata:
  name: untuned
spec: {}
