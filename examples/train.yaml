# An ordinary MPIJob with one more label. The sandbox annotations script its
# simulated pods: it takes 25 s, and its workers hang when told to stop.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: train
  labels:
    batchlifecycle.dev/queue: research
spec:
  slotsPerWorker: 8
  mpiReplicaSpecs:
    Launcher:
      template:
        metadata:
          annotations:
            sandbox.batchlifecycle.dev/run-for: 25s
        spec:
          containers:
            - name: launcher
              image: my-mpi-image
              command: [mpirun, ./train]
    Worker:
      replicas: 3
      template:
        metadata:
          annotations:
            sandbox.batchlifecycle.dev/never-terminate: "true"
        spec:
          terminationGracePeriodSeconds: 3600
          containers:
            - name: worker
              image: my-mpi-image
              resources:
                limits:
                  nvidia.com/gpu: 8
