{{- /* Helm itself creates the namespace of its release. */}}
{{- if ne .Release.Namespace .Values.namespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ .Values.namespace | quote }}
  labels:
    pod-security.kubernetes.io/enforce: restricted
{{- end }}
