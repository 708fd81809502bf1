# Refuses malformed annotations, and edits that would take a job out from under
# its Gang.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: check-jobs.batchlifecycle.dev
spec:
  failurePolicy: Fail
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
  variables:
    - name: prefix
      expression: "'batchlifecycle.dev/'"
    - name: annotations
      expression: object.metadata.?annotations.orValue({})
    - name: queue
      expression: object.metadata.?labels[?'batchlifecycle.dev/queue']
    - name: oldQueue
      expression: "oldObject == null ? optional.none() : oldObject.metadata.?labels[?'batchlifecycle.dev/queue']"
    - name: wasHeld
      expression: |-
        variables.oldQueue.hasValue()
        && 'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({})
    - name: wasActive
      expression: |-
        oldObject != null
        && !oldObject.?spec.?suspend.orValue(false) && !oldObject.?spec.?runPolicy.?suspend.orValue(false)
    - name: admitted
      expression: variables.wasHeld && variables.wasActive
    - name: formats
      expression: |-
        {
          'active-deadline-seconds': 'number', 'backoff-limit': 'number', 'ttl-seconds-after-finished': 'number',
          'start-timeout-seconds': 'positive', 'recovery-timeout-seconds': 'number', 'force-delete-after-seconds': 'number',
          'own-active-deadline-seconds': 'own', 'own-backoff-limit': 'own', 'own-ttl-seconds-after-finished': 'own',
          'on-pod-failure': 'action', 'terminal-exit-codes': 'codes', 'paused': 'boolean', 'keep': 'boolean'
        }
    - name: patterns
      expression: |-
        {
          'number': '^[0-9]{1,9}$',
          'positive': '^[1-9][0-9]{0,8}$',
          'own': '^[0-9]{0,19}$',
          'action': '^(Replace|Requeue)$',
          'codes': '^ *([1-9][0-9]?|1[0-9][0-9]|2[0-4][0-9]|25[0-5]) *(, *([1-9][0-9]?|1[0-9][0-9]|2[0-4][0-9]|25[0-5]) *){0,254}$',
          'boolean': '^(true|false)$'
        }
    - name: expected
      expression: |-
        {
          'number': 'a whole number from 0 to 999999999',
          'positive': 'a whole number from 1 to 999999999',
          'own': "set from the job's own field, which must not be negative",
          'action': 'Replace or Requeue',
          'codes': 'exit codes from 1 to 255, separated by commas',
          'boolean': '"true" or "false"'
        }
    # Only what this request sets is judged, so that an old fault blocks no other edit.
    - name: changed
      expression: |-
        variables.annotations.filter(key, key.startsWith(variables.prefix)
          && (!variables.oldQueue.hasValue() || oldObject.metadata.?annotations[?key] != variables.annotations[?key]))
          .map(key, key.substring(size(variables.prefix)))
    - name: unknown
      expression: variables.changed.filter(name, !(name in variables.formats))
    - name: malformed
      expression: |-
        variables.changed.filter(name, name in variables.formats
          && !variables.annotations[variables.prefix + name].matches(variables.patterns[variables.formats[name]]))
  validations:
    - expression: size(variables.unknown) == 0
      messageExpression: "'the annotation ' + variables.prefix + variables.unknown[0] + ' is not known'"
    - expression: size(variables.malformed) == 0
      messageExpression: |-
        'the annotation ' + variables.prefix + variables.malformed[0] + ' must be '
        + variables.expected[variables.formats[variables.malformed[0]]]
    - expression: variables.queue != optional.of('')
      message: the label batchlifecycle.dev/queue must name a Queue
    - expression: "!variables.wasHeld || variables.queue.hasValue()"
      message: the label batchlifecycle.dev/queue can't be removed; delete the job instead
    - expression: variables.oldQueue.hasValue() || !variables.wasActive
      message: the label batchlifecycle.dev/queue can only be added to a suspended job
    - expression: "!variables.admitted || !variables.queue.hasValue() || variables.queue == variables.oldQueue"
      message: the queue of an admitted job can't be changed; set the annotation batchlifecycle.dev/paused=true first
    - expression: |-
        !variables.admitted || (request.kind.kind == 'Job'
          ? object.spec.?parallelism == oldObject.spec.?parallelism && object.spec.?completions == oldObject.spec.?completions
          : object.?spec.?mpiReplicaSpecs == oldObject.spec.?mpiReplicaSpecs)
      message: the size and pod templates of an admitted job can't be changed; set the annotation batchlifecycle.dev/paused=true first
    - expression: |-
        !variables.wasHeld || !object.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.?controller.orValue(false) && owner.kind == 'MPIJob' && owner.apiVersion.startsWith('kubeflow.org/'))
      message: a queued job can't be handed to another job
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: check-jobs.batchlifecycle.dev
spec:
  policyName: check-jobs.batchlifecycle.dev
  validationActions: [Deny]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
