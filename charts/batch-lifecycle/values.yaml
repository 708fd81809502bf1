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

# Each of these, if set, replaces the field of that name in files/deployment.yaml.
resources: {}
nodeSelector: {}
tolerations: []
