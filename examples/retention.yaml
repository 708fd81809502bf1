# At midnight, in every namespace, delete the MPIJobs older than 7 days.
apiVersion: batchlifecycle.dev/v1
kind: RetentionPolicy
metadata:
  name: old-mpijobs
spec:
  kinds: [MPIJob]
  maxAgeSeconds: 604800
  schedule: "0 0 * * *"
