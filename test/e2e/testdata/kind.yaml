kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
nodes:
  - role: control-plane
  - role: worker
  - role: worker
# On a slow disk, the API server takes longer to start than the minute that kubeadm waits for its first answer.
kubeadmConfigPatches:
  - |
    kind: InitConfiguration
    timeouts:
      kubernetesAPICall: 4m
