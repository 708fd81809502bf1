{{- /* Helm itself creates the namespace of its release. */}}
{{- if ne .Release.Namespace (include "batch-lifecycle.namespace" .) }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ include "batch-lifecycle.namespace" . | quote }}
  labels:
    pod-security.kubernetes.io/enforce: restricted
{{- end }}
