apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec:
  selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: example-driver, namespace: kube-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: example-driver}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
  - {apiGroups: [resource.k8s.io], resources: [resourceclaims], verbs: [get]}
  - {apiGroups: [resource.k8s.io], resources: [resourceslices], verbs: [get, list, watch, create, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: example-driver}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: example-driver}
subjects: [{kind: ServiceAccount, name: example-driver, namespace: kube-system}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: example-driver, namespace: kube-system}
spec:
  selector: {matchLabels: {app: example-driver}}
  template:
    metadata: {labels: {app: example-driver}}
    spec:
      serviceAccountName: example-driver
      containers:
        - name: driver
          image: example-driver:e2e
          imagePullPolicy: Never
          env: [{name: NODE_NAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
          volumeMounts:
            - {name: registry, mountPath: /var/lib/kubelet/plugins_registry}
            - {name: plugins, mountPath: /var/lib/kubelet/plugins}
      volumes:
        - {name: registry, hostPath: {path: /var/lib/kubelet/plugins_registry}}
        - {name: plugins, hostPath: {path: /var/lib/kubelet/plugins}}
