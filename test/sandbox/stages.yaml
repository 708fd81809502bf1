# How kwok plays a kubelet's part. nodes.go describes the annotations.
# kwok patches a pod by its name. The UID keeps a late patch off the next pod of that name.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: node-reports-ready
spec:
  resourceRef: {apiGroup: v1, kind: Node}
  selector:
    matchExpressions:
      - jq: {key: '.status.conditions.[] | select(.type == "Ready") | .status', operator: NotIn, values: ["True"]}
  steps:
    - patch:
        subresource: status
        root: status
        template: |
          conditions:
          - {type: Ready, status: "True", reason: KubeletReady, lastHeartbeatTime: {{ Now | Quote }}, lastTransitionTime: {{ Now | Quote }}}
        type: strategic
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-starts
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - jq: {key: .metadata.deletionTimestamp, operator: DoesNotExist}
      - jq: {key: .status.phase, operator: In, values: [Pending]}
      - jq: {key: '.metadata.annotations["sandbox.batchlifecycle.dev/never-start"]', operator: DoesNotExist}
  steps:
    - patch:
        subresource: status
        template: |
          metadata: {uid: {{ .metadata.uid | Quote }}}
          status:
            phase: Running
            startTime: {{ Now | Quote }}
            conditions:
            - {type: Ready, status: "True", lastTransitionTime: {{ Now | Quote }}}
            containerStatuses:
            {{ range .spec.containers }}
            - name: {{ .name | Quote }}
              image: {{ .image | Quote }}
              ready: true
              restartCount: 0
              state: {running: {startedAt: {{ Now | Quote }}}}
            {{ end }}
        type: strategic
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-is-stuck
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - jq: {key: .metadata.deletionTimestamp, operator: DoesNotExist}
      - jq: {key: .status.containerStatuses, operator: DoesNotExist}
      - jq: {key: '.metadata.annotations["sandbox.batchlifecycle.dev/never-start"] // "true"', operator: NotIn, values: ["true"]}
  steps:
    - patch:
        subresource: status
        template: |
          metadata: {uid: {{ .metadata.uid | Quote }}}
          status:
            {{ $reason := index .metadata.annotations "sandbox.batchlifecycle.dev/never-start" }}
            containerStatuses:
            {{ range .spec.containers }}
            - name: {{ .name | Quote }}
              image: {{ .image | Quote }}
              ready: false
              restartCount: 0
              state: {waiting: {reason: {{ $reason | Quote }}}}
            {{ end }}
        type: strategic
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-exits
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - jq: {key: .metadata.deletionTimestamp, operator: DoesNotExist}
      - jq: {key: .status.phase, operator: In, values: [Running]}
      - jq: {key: '.metadata.annotations["sandbox.batchlifecycle.dev/run-for"]', operator: Exists}
  delay:
    durationFrom:
      jq: {expression: '.metadata.annotations["sandbox.batchlifecycle.dev/run-for"]'}
  steps:
    - patch:
        subresource: status
        template: |
          metadata: {uid: {{ .metadata.uid | Quote }}}
          status:
            {{ $code := or (index .metadata.annotations "sandbox.batchlifecycle.dev/exit-code") "0" }}
            {{ $restarts := and (ne $code "0") (ne .spec.restartPolicy "Never") }}
            {{ if not $restarts }}
            phase: {{ if eq $code "0" }}Succeeded{{ else }}Failed{{ end }}
            conditions:
            - {type: Ready, status: "False", lastTransitionTime: {{ Now | Quote }}}
            {{ end }}
            containerStatuses:
            {{ range .status.containerStatuses }}
            - name: {{ .name | Quote }}
              image: {{ .image | Quote }}
              ready: {{ $restarts }}
              {{ if $restarts }}
              restartCount: {{ add1 (toString .restartCount) }}
              state: {running: {startedAt: {{ Now | Quote }}}}
              lastState: {terminated: {exitCode: {{ $code }}, finishedAt: {{ Now | Quote }}}}
              {{ else }}
              restartCount: {{ .restartCount }}
              state: {terminated: {exitCode: {{ $code }}, finishedAt: {{ Now | Quote }}}}
              {{ end }}
            {{ end }}
        type: strategic
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-obeys-sigterm
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - jq: {key: .metadata.deletionTimestamp, operator: Exists}
      - jq: {key: .status.phase, operator: In, values: [Pending, Running]}
      - jq: {key: '.metadata.annotations["sandbox.batchlifecycle.dev/never-terminate"]', operator: DoesNotExist}
  steps:
    - patch:
        subresource: status
        template: |
          metadata: {uid: {{ .metadata.uid | Quote }}}
          status:
            {{ $code := "143" }}
            {{ with .metadata.annotations }}{{ $code = or (index . "sandbox.batchlifecycle.dev/term-exit-code") "143" }}{{ end }}
            phase: {{ if eq $code "0" }}Succeeded{{ else }}Failed{{ end }}
            conditions:
            - {type: Ready, status: "False", lastTransitionTime: {{ Now | Quote }}}
            containerStatuses:
            {{ range .status.containerStatuses }}
            - name: {{ .name | Quote }}
              image: {{ .image | Quote }}
              ready: false
              restartCount: {{ .restartCount }}
              state: {terminated: {exitCode: {{ $code }}, {{ if .state.waiting }}reason: ContainerStatusUnknown, {{ end }}finishedAt: {{ Now | Quote }}}}
            {{ end }}
        type: strategic
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-is-removed
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
      - jq: {key: '.metadata.deletionGracePeriodSeconds // 0 | . > 0 | tostring', operator: In, values: ["true"]}
      - jq: {key: .status.phase, operator: In, values: [Succeeded, Failed]}
      - jq: {key: '.metadata.annotations["sandbox.batchlifecycle.dev/never-terminate"]', operator: DoesNotExist}
  steps:
    - delete: true
