# An MPIJob of two whole nodes.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: finetune
  labels:
    batchlifecycle.dev/queue: research
spec:
  slotsPerWorker: 8
  mpiReplicaSpecs:
    Launcher:
      template:
        metadata:
          annotations:
            sandbox.batchlifecycle.dev/run-for: 3s
        spec:
          containers:
            - name: launcher
              image: my-mpi-image
              command: [mpirun, ./finetune]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: my-mpi-image
              resources:
                limits:
                  nvidia.com/gpu: 8
