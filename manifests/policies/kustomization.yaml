apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - hold-jobs.yaml
  - hold-wrappers.yaml
  - check-jobs.yaml
  - route-members.yaml
  - check-members.yaml
  - check-copies.yaml
  - warn-jobs.yaml
  - excuse-members.yaml
  - defer-failure.yaml
  - size-jobs.yaml
  - hold-pods.yaml
  - label-templates.yaml
  - warn-unqueued.yaml
  - check-components.yaml
  - ray.yaml
