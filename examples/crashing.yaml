# An MPIJob whose worker crashes each time. It gets two retries.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: crashing
  labels:
    batchlifecycle.dev/queue: research
spec:
  slotsPerWorker: 8
  runPolicy:
    backoffLimit: 2
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          containers:
            - name: launcher
              image: my-mpi-image
              command: [mpirun, ./crashing]
    Worker:
      replicas: 1
      template:
        metadata:
          annotations:
            sandbox.batchlifecycle.dev/run-for: 1s
            sandbox.batchlifecycle.dev/exit-code: "139"
        spec:
          containers:
            - name: worker
              image: my-mpi-image
              resources:
                limits:
                  nvidia.com/gpu: 8
