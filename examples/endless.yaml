# A Job that would run for ever, but for its deadline.
apiVersion: batch/v1
kind: Job
metadata:
  name: endless
  labels:
    batchlifecycle.dev/queue: research
spec:
  activeDeadlineSeconds: 5
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: my-image
          resources:
            limits:
              nvidia.com/gpu: 1
