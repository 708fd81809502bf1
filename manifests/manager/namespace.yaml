apiVersion: v1
kind: Namespace
metadata:
  name: batch-lifecycle
  labels:
    pod-security.kubernetes.io/enforce: restricted
