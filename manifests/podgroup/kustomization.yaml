# Apply this where the PodGroup CRD is installed. Without the CRD, the API server logs an error for the policy every second.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - gate-grouped-pods.yaml
