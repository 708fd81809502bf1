# A queue for 32 GPUs, and a priority for urgent jobs.
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata:
  name: research
spec:
  limit:
    nvidia.com/gpu: 32
  # These times are short so that the demo is. The defaults suit real work.
  preemption:
    minRuntimeSeconds: 0
  lifecycle:
    forceDeleteAfterSeconds: 5
    retryDelaySeconds: 2
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 1000
