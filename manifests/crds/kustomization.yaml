apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - batchlifecycle.dev_clusterusagerecords.yaml
  - batchlifecycle.dev_flavors.yaml
  - batchlifecycle.dev_gangs.yaml
  - batchlifecycle.dev_jobkinds.yaml
  - batchlifecycle.dev_noderecords.yaml
  - batchlifecycle.dev_nodereservations.yaml
  - batchlifecycle.dev_planrequests.yaml
  - batchlifecycle.dev_queues.yaml
  - batchlifecycle.dev_retentionpolicies.yaml
  - batchlifecycle.dev_usagerecords.yaml
