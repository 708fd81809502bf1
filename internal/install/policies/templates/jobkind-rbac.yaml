# Lets the manager suspend, resume, end and delete the kind's jobs. It can't create them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ metadata "manage" }}
rules:
{{- grant . "" "get, list, watch, patch, delete" }}
{{- grant . "/status" "patch" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ metadata "manage" }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ name "manage" }}}
subjects:
  - {kind: ServiceAccount, name: batch-lifecycle, namespace: "{{ namespace }}"}
