# For clusters with the Prometheus Operator. Grafana's sidecar finds the dashboard by its label.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - scraping.yaml
  - alerts.yaml
configMapGenerator:
  - name: batch-lifecycle-dashboard
    namespace: batch-lifecycle
    files: [batch-lifecycle.json]
    options:
      disableNameSuffixHash: true
      labels: {grafana_dashboard: "1"}
