apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata: {name: research}
spec:
  guaranteed: {nvidia.com/gpu: 8}
  limit: {nvidia.com/gpu: 16}
  preemption: {minRuntimeSeconds: 0}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 1000
---
apiVersion: batchlifecycle.dev/v1
kind: RetentionPolicy
metadata: {name: weekly}
spec:
  kinds: [Job]
  maxAgeSeconds: 604800
  schedule: "* * * * *"
