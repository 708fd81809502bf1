# Everything but the CRDs, whose deletion would take every Gang and Queue with them.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - availability.yaml
  - deployment.yaml
  - ../policies
  - ../rbac
images:
  - {name: batch-lifecycle, newName: batch-lifecycle, newTag: dev}
