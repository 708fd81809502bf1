# Holds a pod that is queued by itself behind a scheduling gate, and hands it to the batch-lifecycle scheduler.
# Its gang label is empty until it is admitted. A pod that names a PodGroup waits for that group instead.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: hold-pods.batchlifecycle.dev
spec:
  failurePolicy: Fail
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
  matchConditions:
    - name: not-a-member
      expression: object.metadata.?labels[?'batchlifecycle.dev/gang'].orValue('') == ''
    - name: not-a-system-namespace
      expression: |-
        !(request.namespace in ['kube-system', 'kube-public', 'kube-node-lease'])
        && 'system:serviceaccount:' + request.namespace + ':batch-lifecycle' != {{ manager }}
    # Anyone can name an owner, so it is the creator that counts. Not every cluster runs its controllers under ServiceAccounts.
    - name: not-a-nodes-own-pod
      expression: |-
        !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'DaemonSet' && (
          request.userInfo.username == 'system:serviceaccount:kube-system:daemon-set-controller'
          || (object.metadata.?managedFields.orValue([]).exists(fields, fields.manager == 'kube-controller-manager')
            && authorizer.group('apps').resource('daemonsets').subresource('finalizers').check('update').allowed())))
        && !('system:nodes' in request.userInfo.?groups.orValue([]))
  variables:
    - name: labels
      expression: object.metadata.?labels.orValue({})
    - name: gates
      expression: object.spec.?schedulingGates.orValue([])
    - name: submitter
      expression: |-
        {{ submitter.OfNewJob }}.value()
  mutations:
    # The API server refuses a gate beside a nodeName, and would not say why the pod has one. check-pods does.
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: 'add', path: '/spec/schedulerName', value: 'batch-lifecycle'}]
          + (has(object.spec.nodeName) || variables.gates.exists(gate, gate.name == 'batchlifecycle.dev/admission') ? [] :
            (has(object.spec.schedulingGates) ? [] : [JSONPatch{op: 'add', path: '/spec/schedulingGates', value: []}])
            + [JSONPatch{op: 'add', path: '/spec/schedulingGates/-', value: {'name': 'batchlifecycle.dev/admission'}}])
          + ('scheduling.x-k8s.io/pod-group' in variables.labels ? [] :
            (has(object.metadata.labels) ? [] : [JSONPatch{op: 'add', path: '/metadata/labels', value: {}}])
            + (has(object.metadata.annotations) ? [] : [JSONPatch{op: 'add', path: '/metadata/annotations', value: {}}])
            + ('batchlifecycle.dev/queue' in variables.labels ? [] : [JSONPatch{
                op: 'add', path: '/metadata/labels/batchlifecycle.dev~1queue', value: namespaceObject.metadata.labels['batchlifecycle.dev/default-queue']}])
            + [JSONPatch{op: 'add', path: '/metadata/labels/batchlifecycle.dev~1gang', value: ''},
                JSONPatch{op: 'add', path: '/metadata/annotations/batchlifecycle.dev~1own-backoff-limit', value: ''},
                JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey({{ submitter.Key }}), value: variables.submitter}])
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: hold-labelled-pods.batchlifecycle.dev
spec:
  policyName: hold-pods.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: hold-pods-of-default-queues.batchlifecycle.dev
spec:
  policyName: hold-pods.batchlifecycle.dev
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/default-queue, operator: Exists}
        - {key: batchlifecycle.dev/queue-pods, operator: In, values: ["true"]}
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: DoesNotExist}
---
# Refuses a queued pod that names its node. It would run without being planned or charged.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: check-pods.batchlifecycle.dev
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
  matchConditions:
    - name: queued
      expression: object.spec.?schedulerName.orValue('') == 'batch-lifecycle'
    - name: not-a-system-namespace
      expression: |-
        !(request.namespace in ['kube-system', 'kube-public', 'kube-node-lease'])
        && 'system:serviceaccount:' + request.namespace + ':batch-lifecycle' != {{ manager }}
    # Anyone can name an owner, so it is the creator that counts. Not every cluster runs its controllers under ServiceAccounts.
    - name: not-a-nodes-own-pod
      expression: |-
        !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'DaemonSet' && (
          request.userInfo.username == 'system:serviceaccount:kube-system:daemon-set-controller'
          || (object.metadata.?managedFields.orValue([]).exists(fields, fields.manager == 'kube-controller-manager')
            && authorizer.group('apps').resource('daemonsets').subresource('finalizers').check('update').allowed())))
        && !('system:nodes' in request.userInfo.?groups.orValue([]))
  validations:
    - expression: "!has(object.spec.nodeName)"
      message: a queued pod can't set nodeName, because its queue chooses its node; use the nodeSelector kubernetes.io/hostname instead
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: check-labelled-pods.batchlifecycle.dev
spec:
  policyName: check-pods.batchlifecycle.dev
  validationActions: [Deny]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: check-pods-of-default-queues.batchlifecycle.dev
spec:
  policyName: check-pods.batchlifecycle.dev
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue-pods, operator: In, values: ["true"]}
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: DoesNotExist}
