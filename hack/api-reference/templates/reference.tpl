{{- define "gvList" -}}
<!-- Generated from api/v1 by `make generate`. -->
# API reference

The kinds of `batchlifecycle.dev/v1`. [Jobs](jobs.md) has the labels and annotations, and [Reasons](reasons.md) every reason code.
{{ range . }}
{{ range .SortedKinds }}- [{{ . }}](#{{ lower . }})
{{ end }}
{{- range .SortedTypes }}{{ if .Members }}
## {{ .Name }}

{{ .Doc }}

| Field | Type | Description |
|---|---|---|
{{ range .Members }}| `{{ .Name }}` | {{ template "type" .Type }} | {{ .Doc | replace "\n" " " }}
{{- range .Validation }}{{ if regexMatch "^(Enum|Min|Max|Pattern)" . }} `{{ . }}`{{ end }}{{ end }} |
{{ end }}{{ end }}{{ end }}{{ end }}
{{- end -}}

{{- define "type" -}}
{{- $kind := toJson .Kind -}}
{{- if eq $kind `"SLICE"` }}list of {{ template "type" .UnderlyingType }}
{{- else if eq $kind `"POINTER"` }}{{ template "type" .UnderlyingType }}
{{- else if and (eq $kind `"MAP"`) (not .Name) }}map of {{ template "type" .ValueType }}
{{- else if and .Members (hasSuffix "/api/v1" .Package) }}[{{ .Name }}](#{{ lower .Name }})
{{- else }}{{ .Name }}
{{- end }}
{{- end -}}
