# Refuses malformed annotations, and edits that would take a job out from under
# its Gang.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ metadata "check-jobs" }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
{{- rules . "" "CREATE, UPDATE" }}
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != {{ manager }}
    # Any other pod with the queue label is a member of a gang, or is never held.
    - name: a-job
      expression: |-
        request.kind.kind != 'Pod' || (oldObject == null ? object.metadata.labels[?'batchlifecycle.dev/gang'] == optional.of('')
          : oldObject.metadata.?labels[?'batchlifecycle.dev/gang'].orValue('').matches('^(pod-.*)?$'))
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
        oldObject != null && (request.kind.kind in {{ list .StartedByManager.Kinds }}
          ? 'batchlifecycle.dev/attempt' in oldObject.metadata.?annotations.orValue({})
          : request.kind.kind == 'Pod' ? oldObject.metadata.?labels[?'batchlifecycle.dev/gang'] != optional.of('')
          : !{{ .Suspended "oldObject" }})
    - name: admitted
      expression: variables.wasHeld && variables.wasActive
    - name: formats
      expression: |-
        {
          'active-deadline-seconds': 'number', 'backoff-limit': 'number', 'ttl-seconds-after-finished': 'number',
          'start-timeout-seconds': 'positive', 'recovery-timeout-seconds': 'number', 'force-delete-after-seconds': 'number',
          'own-active-deadline-seconds': 'own', 'own-backoff-limit': 'own', 'own-ttl-seconds-after-finished': 'own',
          'on-pod-failure': 'action', 'terminal-exit-codes': 'codes', 'paused': 'boolean', 'keep': 'boolean',
          'topology-required': 'label', 'topology-preferred': 'label', 'last-checkpoint': 'time', 'requeue-attempt': 'positive',
          'flavors': 'names', 'evictable': 'boolean', 'own-suspend': 'boolean', 'created-suspended': 'guarded', 'attempt': 'guarded', 'submitter': 'guarded',
          'min-pods': 'positive', 'after': 'jobs', 'after-any': 'jobs', 'size': 'guarded', 'own-size': 'guarded', 'ended': 'guarded',
          'submitted-by': 'guarded', 'progress-timeout-seconds': 'number', 'cancelled': 'boolean', 'priority-class': 'class', 'heartbeat': 'time'
        }
    - name: patterns
      expression: |-
        {
          'number': '^[0-9]{1,9}$',
          'positive': '^[1-9][0-9]{0,8}$',
          'own': '^[0-9]{0,19}$',
          'action': '^(Replace|Requeue)$',
          'codes': '^ *([1-9][0-9]?|1[0-9][0-9]|2[0-4][0-9]|25[0-5]) *(, *([1-9][0-9]?|1[0-9][0-9]|2[0-4][0-9]|25[0-5]) *){0,254}$',
          'names': '^ *[a-z0-9][-a-z0-9.]{0,62} *(, *[a-z0-9][-a-z0-9.]{0,62} *){0,15}$',
          'jobs': r'^\s*(([A-Za-z0-9.-]+/)?[A-Za-z0-9][-A-Za-z0-9.]*\s*(,\s*|$)){0,64}$',
          'class': '^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$',
          'boolean': '^(true|false)$',
          'label': '^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$',
          'time': '^[0-9]{4}-[01][0-9]-[0-3][0-9]T[0-2][0-9]:[0-5][0-9]:[0-5][0-9]([.][0-9]{1,9})?(Z|[+-][0-2][0-9]:[0-5][0-9])$',
          'guarded': ''
        }
    - name: expected
      expression: |-
        {
          'number': 'a whole number from 0 to 999999999',
          'positive': 'a whole number from 1 to 999999999',
          'own': "set from the job's own field, which must not be negative",
          'action': 'Replace or Requeue',
          'codes': 'exit codes from 1 to 255, separated by commas',
          'names': 'the names of up to 16 Flavors, separated by commas',
          'jobs': 'the names of up to 64 jobs, such as prep or mpijob/train, separated by commas',
          'class': 'the name of a PriorityClass',
          'boolean': '"true" or "false"',
          'label': "the key of a node's label, such as topology.kubernetes.io/zone",
          'time': 'an RFC 3339 time, such as 2030-01-02T15:04:05Z'
        }
    # Only what this request sets is judged, so that an old fault blocks no other edit.
    # The annotations that every job has are passed here, as a pattern from a map is compiled at each use.
    - name: changed
      expression: |-
        variables.annotations.transformList(key, value, key.startsWith(variables.prefix) && key != {{ submitter.Key }}
          && !(key in [{{ range $i, $limit := limits }}{{ if $i }}, {{ end }}'{{ $limit.Annotation }}'{{ end }}] && value.matches('^[0-9]{0,19}$'))
          && (!variables.oldQueue.hasValue() || oldObject.metadata.?annotations[?key] != optional.of(value)),
          key.substring(size(variables.prefix)))
    - name: unknown
      expression: variables.changed.filter(name, !(name in variables.formats))
    - name: malformed
      expression: |-
        variables.changed.filter(name, name in variables.formats
          && !variables.annotations[variables.prefix + name].matches(variables.patterns[variables.formats[name]]))
    - name: user
      expression: |-
        '{"username":' + strings.quote(request.userInfo.username)
        + ',"uid":' + strings.quote(request.userInfo.?uid.orValue(''))
        + ',"groups":[' + request.userInfo.?groups.orValue([]).map(group, strings.quote(group)).join(',')
        + '],"extra":{' + request.userInfo.?extra.orValue({}).transformList(key, values,
          strings.quote(key) + ':[' + values.map(value, strings.quote(value)).join(',') + ']').sort().join(',') + '}}'
    - name: submitter
      expression: variables.annotations[?'batchlifecycle.dev/submitter']
    # A PodGroup that is part of a job may have copies of that job's annotations.
    - name: areParts
      expression: |-
        [object, oldObject].map(each, each != null && request.kind.kind == 'PodGroup' && dyn(each).metadata.?ownerReferences.orValue([]).exists(owner,
          owner.?controller.orValue(false) && owner.apiVersion.contains('/') && owner.apiVersion.split('/')[0] + '/' + owner.kind in
            {{ list builtIn.Parents.GroupKinds }}))
  validations:
    # The policies that hold a job don't see every write that could make it look held.
    - expression: |-
        !('batchlifecycle.dev/own-backoff-limit' in variables.annotations) || variables.areParts[0]
        || variables.annotations[?{{ submitter.Key }}].optMap(value, string(value)) == (variables.wasHeld && !variables.areParts[1]
          && {{ submitter.Kept }}
          ? oldObject.metadata.annotations[?{{ submitter.Key }}].optMap(value, string(value))
          : {{ submitter.OfNewJob }})
      message: the annotation batchlifecycle.dev/submitted-by is written by the admission policy alone
    # hold-wrappers doesn't see a wrapper that gets its queue from a webhook.
    - expression: |-
        request.kind.kind != 'AppWrapper' || variables.submitter.orValue(variables.user) == variables.user
        || (variables.wasHeld && variables.submitter == oldObject.metadata.annotations[?'batchlifecycle.dev/submitter'])
      message: the annotation batchlifecycle.dev/submitter is written by the admission policy alone
    - expression: size(variables.unknown) == 0
      messageExpression: "'the annotation ' + variables.prefix + variables.unknown[0] + ' is not known'"
    - expression: size(variables.malformed) == 0
      messageExpression: |-
        'the annotation ' + variables.prefix + variables.malformed[0] + ' must be '
        + variables.expected[variables.formats[variables.malformed[0]]]
    - expression: |-
        !('min-pods' in variables.changed) || request.kind.kind in {{ list .Elastic.Kinds }}
      messageExpression: "'a ' + request.kind.kind + ' is all or nothing, and can not have the annotation batchlifecycle.dev/min-pods'"
    - expression: |-
        !variables.admitted || variables.annotations[?'batchlifecycle.dev/min-pods'] == oldObject.metadata.annotations[?'batchlifecycle.dev/min-pods']
      message: the annotation batchlifecycle.dev/min-pods of an admitted job can't be changed; set the annotation batchlifecycle.dev/paused=true first
    - expression: |-
        !variables.changed.exists(name, name in ['after', 'after-any'] && size(variables.annotations[variables.prefix + name]) > 8192)
      message: the annotations batchlifecycle.dev/after and after-any hold up to 8192 characters
    # A controller would replace such a pod at once, and for ever.
    - expression: oldObject != null || request.kind.kind != 'Pod' || variables.annotations[?'batchlifecycle.dev/cancelled'] != optional.of('true')
      message: a pod can't be created with the annotation batchlifecycle.dev/cancelled
{{- if .Only "RayJob" }}
    - expression: |-
        request.kind.kind != 'RayJob' || variables.oldQueue.hasValue() || !has(object.spec.deletionStrategy) || size(object.spec.?clusterSelector.orValue({})) > 0
      message: KubeRay can't suspend a RayJob that has a deletionStrategy; use ttlSecondsAfterFinished to keep its cluster for a while
    - expression: request.kind.kind != 'RayJob' || !variables.wasHeld || size(object.spec.?clusterSelector.orValue({})) == 0
      message: a queued RayJob can't be given a clusterSelector; delete it and create it again
    # KubeRay rewrites the templates with its defaults, so only the sizes can be compared. Ray's autoscaler sets replicas.
    - expression: |-
        !variables.admitted || request.kind.group != 'ray.io' || [[object, oldObject].map(job,
          [dyn(job).spec.?rayClusterSpec.orValue(dyn(job).spec)].map(cluster, cluster.?workerGroupSpecs.orValue([]).map(group, [
            dyn(group.groupName), dyn(group.?minReplicas.orValue(0)), dyn(group.?maxReplicas.orValue(0)), dyn(group.?numOfHosts.orValue(1)),
            dyn(group.?suspend.orValue(false)), dyn(cluster.?enableInTreeAutoscaling.orValue(false) ? -1 : group.?replicas.orValue(0))
          ])))].all(sizes, sizes[0] == sizes[1])
      message: the size of an admitted Ray cluster can't be changed; set the annotation batchlifecycle.dev/paused=true first
{{- end }}
    - expression: variables.queue != optional.of('')
      message: the label batchlifecycle.dev/queue must name a Queue
    - expression: "!variables.wasHeld || variables.queue.hasValue()"
      message: the label batchlifecycle.dev/queue can't be removed; delete the job instead
    # The other kinds get the annotation back from the policy that holds them.
    - expression: "!variables.wasHeld || !(request.kind.kind in ['Pod', 'RayJob']) || 'batchlifecycle.dev/own-backoff-limit' in variables.annotations"
      message: the annotation batchlifecycle.dev/own-backoff-limit can't be removed
    - expression: variables.oldQueue.hasValue() || !variables.wasActive
      messageExpression: |-
        request.kind.kind == 'Pod' ? 'the label batchlifecycle.dev/queue can only be given to a pod when it is created'
        : 'the label batchlifecycle.dev/queue can only be added to a suspended job'
    - expression: "!variables.admitted || !variables.queue.hasValue() || variables.queue == variables.oldQueue"
      message: the queue of an admitted job can't be changed; set the annotation batchlifecycle.dev/paused=true first
    - expression: |-
        !variables.admitted || request.kind.kind != 'Job' || has(object.spec.completions)
        || oldObject.?status.?succeeded.orValue(0) == 0 || has(oldObject.status.completionTime)
        || !variables.changed.exists(name, name == 'requeue-attempt'
          || (name in ['paused', 'own-suspend'] && variables.annotations[variables.prefix + name] == 'true'))
      message: a Job without completions can't start again once a pod has succeeded, so it can't be paused or requeued; let it finish, or delete it
    # mpi-operator lists every worker in a hostfile even while the job is suspended, and would run out of memory for all its jobs.
    - expression: |-
        !(request.kind.kind in {{ list .WithRoles.Kinds }}) || (variables.oldQueue.hasValue() && object.?spec == oldObject.?spec)
        || {{ list .RolesFields }}.all(field,
          object.?spec.orValue({})[?field].orValue({}).all(role, spec, spec.?replicas.orValue(1) <= 10000))
      message: a gang has up to 10000 pods
    - expression: |-
        request.kind.kind != 'Job' || variables.oldQueue.hasValue()
        || size(object.spec.?scheduling.?resourceClaims.orValue([])) == 0
      message: spec.scheduling.resourceClaims can't be honoured in a queue; have the pods name one ResourceClaim instead
    - expression: |-
        !variables.admitted || request.kind.kind == 'Pod' || {{ list .SizeFields }}
          .all(field, object.?spec.orValue({})[?field] == oldObject.?spec.orValue({})[?field])
      message: the size and pod templates of an admitted job can't be changed; set the annotation batchlifecycle.dev/paused=true first
    # The submitter's rights are checked against these.
    - expression: |-
        !variables.oldQueue.hasValue() || request.kind.kind != 'AppWrapper'
        || ['components', 'resources', 'managedBy'].all(field, object.?spec.orValue({})[?field] == oldObject.?spec.orValue({})[?field])
      message: the objects in a queued AppWrapper, and its managedBy, can't be changed; delete it and create it again
    - expression: |-
        !variables.wasHeld || request.kind.kind == 'Pod' || object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences
        || !object.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.?controller.orValue(false) && owner.apiVersion.contains('/') && owner.apiVersion.split('/')[0] + '/' + owner.kind in
            {{ list builtIn.Parents.GroupKinds }})
      message: a queued job can't be handed to another job
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ metadata "check-jobs" }}
spec:
  policyName: {{ name "check-jobs" }}
  validationActions: [Deny]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
