# The AppWrapper CRD is apart, as deleting or replacing it deletes running work.
# A cluster that has MCAD's or the v1beta2 controller's CRD may keep that instead.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - crd.yaml
  - users.yaml
