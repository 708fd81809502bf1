# Tells whoever puts the queue label on an object that no queue will hold.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: warn-unqueued.batchlifecycle.dev
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - apiGroups: ["*"]
        apiVersions: ["*"]
        resources: ["*"]
        operations: [CREATE, UPDATE]
    # Every Job with the label is held, or is part of a job that is.
    excludeResourceRules:
      - apiGroups: [batch]
        apiVersions: [v1]
        resources: [jobs]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: newly-labelled
      expression: |-
        object.metadata.?labels[?'batchlifecycle.dev/queue'].hasValue()
        && (oldObject == null || !oldObject.metadata.?labels[?'batchlifecycle.dev/queue'].hasValue())
    - name: not-held
      expression: |-
        !object.metadata.?annotations[?'batchlifecycle.dev/own-backoff-limit'].hasValue()
        && !object.metadata.labels[?'batchlifecycle.dev/gang'].hasValue()
        && !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false))
  variables:
    - name: kind
      expression: request.kind.group + '/' + request.kind.kind
    - name: holdsPods
      expression: variables.kind in ['/Pod', 'apps/Deployment', 'apps/ReplicaSet', 'apps/StatefulSet', 'batch/CronJob']
  validations:
    - expression: |-
        variables.holdsPods && !(request.namespace in ['kube-system', 'kube-public', 'kube-node-lease'])
        && 'system:serviceaccount:' + request.namespace + ':batch-lifecycle' != 'system:serviceaccount:batch-lifecycle:batch-lifecycle'
      messageExpression: |-
        'the label batchlifecycle.dev/queue has no effect on this ' + request.kind.kind + ': ' + (
          variables.holdsPods ? 'the pods of a system namespace are never held'
          : variables.kind == 'apps/DaemonSet' ? 'its pods are never held'
          : variables.kind == '/Namespace' ? 'use the label batchlifecycle.dev/default-queue'
          : variables.kind == 'ray.io/RayJob' ? 'it runs on the cluster that its clusterSelector names; queue that RayCluster instead'
          : 'its kind is not queued; put the label on its pod template, or ask an admin for a JobKind or for batchlifecycle.dev/queue-pods on the namespace')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: warn-unqueued.batchlifecycle.dev
spec:
  policyName: warn-unqueued.batchlifecycle.dev
  validationActions: [Warn]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
