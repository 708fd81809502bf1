# Tells whoever submits a job what is ignored in it, or cut down by its Queue.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ metadata "warn-jobs" }}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
{{- rules . "" "CREATE, UPDATE" }}
  matchConditions:
    - name: a-held-job
      expression: "'batchlifecycle.dev/own-backoff-limit' in object.metadata.?annotations.orValue({})"
    - name: new-or-relabelled
      expression: oldObject == null || object.metadata.?labels != oldObject.metadata.?labels
  variables:
    - name: misplaced
      expression: |-
        object.metadata.labels.filter(key, key.startsWith('batchlifecycle.dev/')
          && !(key.substring(19) in ['queue', 'gang', 'pod-set']) && (oldObject == null || !oldObject.metadata.?labels[?key].hasValue()))
    - name: pod
      expression: "request.kind.kind == 'Pod' ? dyn(object).spec : dyn(object).spec.?template.?spec.orValue({})"
  validations:
    - expression: |-
        oldObject != null || !('batchlifecycle.dev/created-suspended' in object.metadata.annotations)
        || object.metadata.annotations[?'batchlifecycle.dev/paused'].hasValue()
      message: the job is suspended only until its queue admits it; to keep it waiting, set the annotation batchlifecycle.dev/paused=true
    - expression: size(variables.misplaced) == 0
      messageExpression: "'the label ' + variables.misplaced[0] + ' has no effect; only the queue is named in a label, and all other settings are annotations'"
    - expression: oldObject != null || request.kind.kind != 'Job' || !('batchlifecycle.dev/backoff-limit' in object.metadata.annotations)
      message: the annotation batchlifecycle.dev/backoff-limit has no effect on a Job; set spec.backoffLimit
    - expression: oldObject != null || !variables.pod.?priorityClassName.orValue('').matches('^(system-.*|batch-lifecycle)$')
      messageExpression: "'the PriorityClass ' + string(variables.pod.priorityClassName) + ' is reserved for the system; the job runs as if it named none'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ metadata "warn-jobs" }}
spec:
  policyName: {{ name "warn-jobs" }}
  validationActions: [Warn]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ metadata "warn-caps" }}
spec:
  failurePolicy: Ignore
  paramKind: {apiVersion: batchlifecycle.dev/v1, kind: Queue}
  matchConstraints:
    resourceRules:
{{- rules . "" "CREATE" }}
  matchConditions:
    - name: its-queue
      expression: params.metadata.name == object.metadata.labels['batchlifecycle.dev/queue']
    - name: a-held-job
      expression: "'batchlifecycle.dev/own-backoff-limit' in object.metadata.?annotations.orValue({})"
  variables:
    # Each row has what the job asks for, and the field of the Queue that caps it.
    - name: cut
      expression: |-
        [
          ['deadline', 'active-deadline-seconds', 'maxActiveDeadlineSeconds'], ['backoff limit', 'backoff-limit', 'maxBackoffLimit'],
          ['start timeout', 'start-timeout-seconds', 'maxStartTimeoutSeconds'], ['time until force deletion', 'force-delete-after-seconds', 'forceDeleteAfterSeconds']
        ].map(row, params.?status.?lifecycle[?row[2]].hasValue(), [row[0], row[2], string(params.status.lifecycle[row[2]])] + ['own-' + row[1], row[1]]
          .map(key, string(object.metadata.annotations[?('batchlifecycle.dev/' + key)].orValue(''))).filter(value, value.matches('^[0-9]{1,18}$')))
        .filter(row, size(row) > 3 && int(row[3]) > int(row[2]))
    - name: grace
      expression: |-
        (request.kind.kind == 'Pod' ? dyn(object).spec : dyn(object).spec.?template.?spec.orValue({})).?terminationGracePeriodSeconds.orValue(0)
  validations:
    - expression: size(variables.cut) == 0
      messageExpression: |-
        variables.cut.map(row, 'the ' + (row[3] == '2147483647' ? 'unlimited ' + row[0] : row[0] + ' of ' + row[3])
          + ' is cut to ' + row[2] + ', the ' + row[1] + ' of queue ' + string(params.metadata.name)).join('; ')
    # Every pod has 30 s by default, which nobody has asked for.
    - expression: variables.grace <= 30 || variables.grace <= params.?status.?lifecycle.?forceDeleteAfterSeconds.orValue(variables.grace)
      messageExpression: |-
        'the grace period of ' + string(variables.grace) + ' is cut to ' + string(params.status.lifecycle.forceDeleteAfterSeconds)
        + ', the forceDeleteAfterSeconds of queue ' + string(params.metadata.name)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ metadata "warn-caps" }}
spec:
  policyName: {{ name "warn-caps" }}
  validationActions: [Warn]
  paramRef: {selector: {}, parameterNotFoundAction: Allow}
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
        # The pods of a job have the queue label too, and are many.
        - {key: batchlifecycle.dev/pod-set, operator: DoesNotExist}
