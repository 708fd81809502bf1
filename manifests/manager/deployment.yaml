apiVersion: apps/v1
kind: Deployment
metadata:
  name: batch-lifecycle
  namespace: batch-lifecycle
spec:
  replicas: 2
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
        kubernetes.io/os: linux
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
          image: batch-lifecycle:dev
          imagePullPolicy: IfNotPresent
          args: [run, --manager-namespace=batch-lifecycle, "--metrics-bind-address=:8443"]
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
            requests: {cpu: 250m, memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
