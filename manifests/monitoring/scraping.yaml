apiVersion: v1
kind: Service
metadata:
  name: batch-lifecycle-metrics
  namespace: batch-lifecycle
  labels:
    app.kubernetes.io/name: batch-lifecycle
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: batch-lifecycle
  ports:
    - {name: metrics, port: 8443, targetPort: metrics}
---
# The manager's certificate is self-signed, so Prometheus shows it a token that can do nothing but read metrics.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: batch-lifecycle-scraper
  namespace: batch-lifecycle
---
apiVersion: v1
kind: Secret
metadata:
  name: batch-lifecycle-scraper
  namespace: batch-lifecycle
  annotations:
    kubernetes.io/service-account.name: batch-lifecycle-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batch-lifecycle-metrics
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: batch-lifecycle-metrics
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: batch-lifecycle-metrics}
subjects:
  - {kind: ServiceAccount, name: batch-lifecycle-scraper, namespace: batch-lifecycle}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: batch-lifecycle
  namespace: batch-lifecycle
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: batch-lifecycle
  endpoints:
    - port: metrics
      scheme: https
      tlsConfig: {insecureSkipVerify: true}
      authorization:
        credentials: {name: batch-lifecycle-scraper, key: token}
