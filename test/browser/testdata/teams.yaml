{apiVersion: v1, kind: Namespace, metadata: {name: language}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: vision}}
---
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata: {name: lab}
spec:
  guaranteed: {nvidia.com/gpu: 80}
---
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata: {name: language}
spec:
  parent: lab
  guaranteed: {nvidia.com/gpu: 40}
---
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata: {name: vision}
spec:
  parent: lab
  guaranteed: {nvidia.com/gpu: 32}
  limit: {nvidia.com/gpu: 48}
