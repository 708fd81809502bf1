apiVersion: apps/v1
kind: Deployment
metadata:
  name: batch-lifecycle
  namespace: {{ include "batch-lifecycle.namespace" . | quote }}
spec:
  replicas: {{ .Values.replicas }}
  # With no surge, a rollout needs no room, and so preempts no job.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: batch-lifecycle
  template:
    metadata:
      labels:
        app.kubernetes.io/name: batch-lifecycle
    spec:
      serviceAccountName: batch-lifecycle
      priorityClassName: batch-lifecycle
      nodeSelector:
        {{- with .Values.nodeSelector }}
        {{- toYaml . | nindent 8 }}
        {{- else }}
        kubernetes.io/os: linux
        {{- end }}
      {{- with .Values.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: batch-lifecycle
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: manager
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | toJson | trimAll `"` }}"
          imagePullPolicy: IfNotPresent
          args:
            - run
            - --manager-namespace={{ include "batch-lifecycle.namespace" . }}
            - --metrics-bind-address=:8443
            {{- if not .Values.captureLogs }}
            - --capture-logs=false
            {{- end }}
            {{- with .Values.verbosity }}
            - -v={{ . }}
            {{- end }}
          ports:
            - {name: probes, containerPort: 8081}
            - {name: metrics, containerPort: 8443}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 3
            timeoutSeconds: 3
          # Like kube-scheduler it holds every pod in memory, so there is no limit that suits every cluster.
          resources:
            {{- with .Values.resources }}
            {{- toYaml . | nindent 12 }}
            {{- else }}
            requests: {cpu: 250m, memory: 512Mi}
            {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
