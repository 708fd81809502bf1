# Suspends a queued job at creation and lets only the manager resume it. It
# also moves the job's own limits to annotations, since its operator would apply
# them to one attempt, and leaves a placeholder that never fires in each field.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: hold-jobs.batchlifecycle.dev
spec:
  failurePolicy: Fail
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
      - apiGroups: [batch]
        apiVersions: [v1]
        resources: [jobs]
        operations: [CREATE, UPDATE]
      - apiGroups: [kubeflow.org]
        apiVersions: [v2beta1]
        resources: [mpijobs]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != 'system:serviceaccount:batch-lifecycle:batch-lifecycle'
    - name: has-a-spec
      expression: has(object.spec)
    - name: top-owner
      expression: |-
        !(oldObject == null ? object : oldObject).metadata.?ownerReferences.orValue([]).exists(owner,
          owner.?controller.orValue(false) && owner.kind == 'MPIJob' && owner.apiVersion.startsWith('kubeflow.org/'))
    # A job that was running before it had a queue is left to finish.
    - name: new-or-held
      expression: |-
        oldObject == null
        || oldObject.spec.?suspend.orValue(false) || oldObject.spec.?runPolicy.?suspend.orValue(false)
        || ('batchlifecycle.dev/queue' in oldObject.metadata.?labels.orValue({})
          && 'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({}))
  variables:
    - name: placeholder
      expression: "2147483647"
    - name: isJob
      expression: request.kind.kind == 'Job'
    - name: path
      expression: "variables.isJob ? '/spec' : '/spec/runPolicy'"
    - name: fields
      expression: "variables.isJob ? dyn(object.spec) : object.spec.?runPolicy.orValue({})"
    - name: annotations
      expression: object.metadata.?annotations.orValue({})
    - name: oldAnnotations
      expression: "oldObject == null ? {} : oldObject.metadata.?annotations.orValue({})"
    - name: suspend
      expression: |-
        oldObject == null
        || oldObject.spec.?suspend.orValue(false) || oldObject.spec.?runPolicy.?suspend.orValue(false)
    - name: limits
      expression: |-
        {
          'backoffLimit': variables.fields.?backoffLimit,
          'activeDeadlineSeconds': variables.fields.?activeDeadlineSeconds,
          'ttlSecondsAfterFinished': variables.fields.?ttlSecondsAfterFinished
        }
    - name: keys
      expression: |-
        {
          'backoffLimit': 'batchlifecycle.dev/own-backoff-limit',
          'activeDeadlineSeconds': 'batchlifecycle.dev/own-active-deadline-seconds',
          'ttlSecondsAfterFinished': 'batchlifecycle.dev/own-ttl-seconds-after-finished'
        }
    # A placeholder stands for the value that was set aside before.
    - name: ownValues
      expression: |-
        variables.limits.transformMap(field, value,
          !value.hasValue() ? ''
          : dyn(value.value()) != variables.placeholder ? string(dyn(value.value()))
          : variables.annotations[?variables.keys[field]]
              .or(variables.oldAnnotations[?variables.keys[field]])
              .orValue(string(dyn(value.value()))))
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          (has(object.metadata.labels) ? [] : [JSONPatch{op: 'add', path: '/metadata/labels', value: {}}])
          + ('batchlifecycle.dev/queue' in object.metadata.?labels.orValue({}) || oldObject != null ? [] : [JSONPatch{
              op: 'add', path: '/metadata/labels/batchlifecycle.dev~1queue',
              value: namespaceObject.metadata.labels['batchlifecycle.dev/default-queue']}])
          + (has(object.metadata.annotations) ? [] : [JSONPatch{op: 'add', path: '/metadata/annotations', value: {}}])
          + (variables.isJob || has(object.spec.runPolicy) ? [] : [JSONPatch{op: 'add', path: variables.path, value: {}}])
          + [JSONPatch{op: 'add', path: variables.path + '/suspend', value: variables.suspend}]
          + variables.ownValues.transformList(field, value, JSONPatch{
              op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(variables.keys[field]), value: value})
          + variables.limits.transformList(field, value, value.hasValue() || field == 'backoffLimit', JSONPatch{
              op: 'add', path: variables.path + '/' + field, value: variables.placeholder})
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: hold-labelled-jobs.batchlifecycle.dev
spec:
  policyName: hold-jobs.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: hold-jobs-of-default-queues.batchlifecycle.dev
spec:
  policyName: hold-jobs.batchlifecycle.dev
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/default-queue, operator: Exists}
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: DoesNotExist}
    resourceRules:
      - apiGroups: ["*"]
        apiVersions: ["*"]
        resources: ["*"]
        operations: [CREATE]
