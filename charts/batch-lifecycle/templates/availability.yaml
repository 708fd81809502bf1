# The highest priority short of the system's: on a full cluster, nothing starts or stops without the manager.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch-lifecycle
value: 1000000000
description: For the batch-lifecycle manager alone.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: batch-lifecycle
  namespace: {{ include "batch-lifecycle.namespace" . | quote }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: batch-lifecycle
