{{- $deployment := .Files.Get "files/deployment.yaml" | fromYaml }}
{{- $pod := $deployment.spec.template.spec }}
{{- $manager := first $pod.containers }}
{{- $_ := set $deployment.spec "replicas" (int .Values.replicas) }}
{{- $_ = set $manager "image" (printf "%s:%v" .Values.image.repository .Values.image.tag) }}
{{- if not .Values.captureLogs }}{{ $_ = set $manager "args" (append $manager.args "--capture-logs=false") }}{{ end }}
{{- with .Values.resources }}{{ $_ = set $manager "resources" . }}{{ end }}
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" }}
{{- with get $.Values $field }}{{ $_ = set $pod $field . }}{{ end }}
{{- end }}
{{- toYaml $deployment }}
