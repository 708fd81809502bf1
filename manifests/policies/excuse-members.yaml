# Keeps a pod that Kubernetes or the manager has stopped, or that a kubelet has
# rejected, from deciding its job's end. The pod can't pass for a success by
# exiting with 0, and the Job controller counts no pod that lacks its finalizer.
# The controller acts on the very update that ends the pod, so the manager would be too late.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: excuse-members.batchlifecycle.dev
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods/status]
        operations: [UPDATE]
  matchConditions:
    # A pod that is evicted for what it used may be at fault. A DisruptionTarget with no deletion may be outdated.
    - name: ends-by-no-fault-of-its-own
      expression: |-
        object.?status.?phase.orValue('') in ['Succeeded', 'Failed']
        && (oldObject.?status.?phase.orValue('') in ['Succeeded', 'Failed']
          ? oldObject.status.?conditions.orValue([]).exists(c, c.type == 'batchlifecycle.dev/Disrupted')
          : object.status.?message.orValue('').startsWith('Pod was rejected')
            || object.status.?reason.orValue('').matches('^(OutOf.+|UnexpectedAdmissionError)$')
            || (object.status.?reason.orValue('') != 'Evicted' && object.status.?conditions.orValue([]).exists(c,
              c.type == 'DisruptionTarget' && c.status == 'True'
              && (has(oldObject.metadata.deletionTimestamp) || c.?reason.orValue('') in ['TerminationByKubelet', 'DeletionByPodGC']))))
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: 'add', path: '/status/phase', value: 'Failed'}]
          + object.metadata.?finalizers.orValue([]).transformList(i, finalizer, finalizer == 'batch.kubernetes.io/job-tracking',
              JSONPatch{op: 'remove', path: '/metadata/finalizers/' + string(i)})
          + (has(object.status.conditions) ? [] : [JSONPatch{op: 'add', path: '/status/conditions', value: []}])
          + (object.status.?conditions.orValue([]).exists(c, c.type == 'batchlifecycle.dev/Disrupted') ? [] : [JSONPatch{
              op: 'add', path: '/status/conditions/-', value: {'type': 'batchlifecycle.dev/Disrupted', 'status': 'True'}}])
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: excuse-members.batchlifecycle.dev
spec:
  policyName: excuse-members.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/gang, operator: Exists}
