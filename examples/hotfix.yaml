# An urgent Job that needs every GPU.
apiVersion: batch/v1
kind: Job
metadata:
  name: hotfix
  labels:
    batchlifecycle.dev/queue: research
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        sandbox.batchlifecycle.dev/run-for: 4s
    spec:
      priorityClassName: urgent
      restartPolicy: Never
      containers:
        - name: main
          image: my-image
          resources:
            limits:
              nvidia.com/gpu: 8
