# The namespace that the manager runs in. If it is empty, that is the release's namespace, or batch-lifecycle in place of default.
# To change it, uninstall first.
namespace: ""

image:
  # `make dist IMAGE=NAME` sets these in the chart that it packs.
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
