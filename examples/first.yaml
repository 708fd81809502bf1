# A Queue with the default policy, and a Job that runs on any cluster.
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata:
  name: research
---
apiVersion: batch/v1
kind: Job
metadata:
  name: hello
  labels:
    batchlifecycle.dev/queue: research
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox
          command: [sleep, "20"]
          resources:
            requests:
              cpu: 100m
