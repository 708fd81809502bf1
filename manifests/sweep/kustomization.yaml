# The sweep alone, with no manager and no CRD.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - sweep.yaml
images:
  - {name: batch-lifecycle, newName: batch-lifecycle, newTag: dev}
