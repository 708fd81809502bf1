# The namespace that the manager runs in. To change it, uninstall first.
namespace: batch-lifecycle

image:
  # No image is published. Build one with `make image`, and push it to your own registry.
  repository: batch-lifecycle
  tag: dev
imagePullSecrets: []

crds:
  # Whether the chart installs and upgrades the CRDs. It never deletes them.
  install: true

replicas: 2

# Whether Gangs keep the ends of their pods' logs.
captureLogs: true

# At 3, the manager logs the reasons for each decision.
verbosity: 0

# Each of these, if set, replaces the field of that name in the manager's pod.
resources: {}
nodeSelector: {}
tolerations: []
