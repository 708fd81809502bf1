{{- /* The manager has a namespace to itself, as the pods of that namespace are never queued. So it stays out of "default". */ -}}
{{- define "batch-lifecycle.namespace" -}}
{{ .Values.namespace | default (eq .Release.Namespace "default" | ternary "batch-lifecycle" .Release.Namespace) }}
{{- end }}
