{{- /* files/ is copied from manifests/ by `make generate`. */}}
{{- if ne .Release.Namespace "batch-lifecycle" }}
---
{{ .Files.Get "files/namespace.yaml" }}
{{- end }}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" }}
{{ $.Files.Get $path }}
{{- end }}
{{- end }}
{{- range $path, $_ := .Files.Glob "files/common/*.yaml" }}
---
{{ $.Files.Get $path }}
{{- end }}
