# Suspends a queued job at creation and lets only the manager resume it. It
# also moves the job's own limits to annotations, since its operator would apply
# them to one attempt, and leaves a placeholder that never fires in each field.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
{{ metadata "hold-jobs" }}
spec:
  failurePolicy: Fail
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
{{- rules .Suspendable "" "CREATE, UPDATE" }}
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != {{ manager }}
    - name: has-a-spec
      expression: has(object.spec)
{{- if .Only "RayJob" }}
    # Such a job runs on a cluster that exists, and KubeRay can't suspend it.
    - name: has-its-own-pods
      expression: request.kind.kind != 'RayJob' || size(object.spec.?clusterSelector.orValue({})) == 0
    # A RayService is not queued, and rewrites its cluster's labels and spec.
    - name: not-a-services-cluster
      expression: |-
        request.kind.kind != 'RayCluster' || (oldObject != null && 'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({}))
        || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && owner.kind == 'RayService'
          && authorizer.group('ray.io').resource('rayservices').subresource('finalizers').namespace(request.namespace).name(owner.name).check('update').allowed())
{{- end }}
    # Anyone can name an owner. A job is another's part only if its creator may be that owner's controller.
    # The operator of a wrapped object passes the gang's labels on to its Jobs' pods. To forge those gains nothing: such pods are never bound.
    - name: not-a-new-part
      expression: |-
        oldObject != null || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && (
          ['batchlifecycle.dev/gang', 'batchlifecycle.dev/pod-set'].all(mark, mark in object.spec.?template.?metadata.?labels.orValue({}))
          || (owner.apiVersion.split('/')[0] + '/' + owner.kind in {{ list builtIn.CreatingJobs.GroupKinds }}
            && authorizer.group(owner.apiVersion.split('/')[0]).resource(owner.kind.lowerAscii() + 's').subresource('finalizers')
              .namespace(request.namespace).name(owner.name).check('update').allowed())))
    - name: not-an-old-part
      expression: |-
        oldObject == null || 'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({})
        || !oldObject.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && (
          oldObject.metadata.?labels[?'batchlifecycle.dev/gang'].or(oldObject.?spec.?template.?metadata.?labels[?'batchlifecycle.dev/gang']).hasValue()
          || owner.apiVersion.split('/')[0] + '/' + owner.kind in {{ list builtIn.CreatingJobs.GroupKinds }}))
    # A job that was running before it had a queue is left to finish.
    - name: new-or-held
      expression: |-
        oldObject == null
        || {{ .Suspended "oldObject" }}
        || ('batchlifecycle.dev/queue' in oldObject.metadata.?labels.orValue({})
          && 'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({}))
    # The API server invokes a policy again after its own change. For a new Job that is held already, it would change nothing.
    - name: not-held-yet
      expression: |-
        oldObject != null || request.kind.kind != 'Job' || !object.spec.?suspend.orValue(false)
        || !('batchlifecycle.dev/queue' in object.metadata.?labels.orValue({})) || !has(object.spec.backoffLimit)
        || has(object.spec.podFailurePolicy)
        || object.metadata.?annotations[?{{ submitter.Key }}].orValue('') != {{ submitter.Own }}
        || {
{{- range $i, $limit := limits }}{{ if $i }},{{ end }}
          '{{ $limit.Annotation }}': object.spec.?{{ $limit.Field }}
{{- end }}
        }.exists(key, value, !object.metadata.?annotations[?key].hasValue()
          || (value.hasValue() ? dyn(value.value()) != {{ placeholder }} : object.metadata.annotations[key] != ''))
  variables:
    - name: placeholder
      expression: "{{ placeholder }}"
    - name: path
      expression: |-
        {{ .RunPolicyPath }}
    - name: missingParents
      expression: |-
        {{ .MissingParents }}
    - name: fields
      expression: |-
        {{ .RunPolicy }}
    - name: suspendField
      expression: |-
        {{ .SuspendField }}
    - name: limitFields
      expression: |-
        {{ .LimitFields }}
    - name: annotations
      expression: object.metadata.?annotations.orValue({})
    - name: oldAnnotations
      expression: "oldObject == null ? {} : oldObject.metadata.?annotations.orValue({})"
    - name: suspend
      expression: |-
        oldObject == null
        || {{ .Suspended "oldObject" }}
    - name: wasHeld
      expression: |-
        'batchlifecycle.dev/own-backoff-limit' in variables.oldAnnotations && 'batchlifecycle.dev/queue' in oldObject.metadata.?labels.orValue({})
    # No user writes these.
    - name: guarded
      expression: |-
        ['batchlifecycle.dev/ended', 'batchlifecycle.dev/attempt', {{ submitter.Key }}].transformMapEntry(i, key, {
          key: key != {{ submitter.Key }} || (variables.wasHeld && {{ submitter.Kept }})
          ? variables.oldAnnotations[?key].optMap(value, string(value))
          : {{ submitter.OfNewJob }}})
    - name: asksToSuspend
      expression: variables.fields[?variables.suspendField].orValue(false)
    - name: writer
      expression: string(request.options.?fieldManager.orValue(''))
    - name: createdSuspended
      expression: |-
        'batchlifecycle.dev/own-backoff-limit' in variables.annotations || 'batchlifecycle.dev/own-backoff-limit' in variables.oldAnnotations
        ? variables.oldAnnotations[?'batchlifecycle.dev/created-suspended'].optMap(writer, string(writer))
        : variables.asksToSuspend ? optional.of(variables.writer) : optional.none()
    # Manifests that were written for other queues say suspend: true. To apply one again is not to pause the job.
    - name: appliedAgain
      expression: |-
        variables.writer == 'kubectl-client-side-apply' && 'kubectl.kubernetes.io/last-applied-configuration' in variables.oldAnnotations
        ? variables.oldAnnotations['kubectl.kubernetes.io/last-applied-configuration'].contains('"' + variables.suspendField + '":true')
        : variables.writer != '' && variables.createdSuspended.hasValue()
          && variables.writer in [variables.createdSuspended.value(), 'kubectl', 'kubectl-client-side-apply', 'kubectl-replace']
    - name: pauses
      expression: variables.asksToSuspend && !variables.suspend && !variables.appliedAgain
    - name: resumes
      expression: "!variables.asksToSuspend && variables.suspend && 'batchlifecycle.dev/own-suspend' in variables.annotations"
    # The Job controller applies a FailJob rule even to a pod that it doesn't count. A Job's rules can't change, and it has up to 20.
    - name: needsRule
      expression: |-
        [object.spec.?podFailurePolicy.?rules.orValue([])].all(rules,
          rules.exists(rule, rule.?action.orValue('') == 'FailJob') && size(rules) < 20
          && !rules[0].?onPodConditions.orValue([]).exists(c, c.type == 'batchlifecycle.dev/Disrupted')
          && (oldObject == null || size(oldObject.spec.?podFailurePolicy.?rules.orValue([])) == size(rules) + 1))
    - name: limits
      expression: |-
        {
{{- range $i, $limit := limits }}{{ if $i }},{{ end }}
          '{{ $limit.Field }}': variables.fields[?('{{ $limit.Field }}' in variables.limitFields ? '{{ $limit.Field }}' : '')]
{{- end }}
        }
    - name: keys
      expression: |-
        {
{{- range $i, $limit := limits }}{{ if $i }},{{ end }}
          '{{ $limit.Field }}': '{{ $limit.Annotation }}'
{{- end }}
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
    # kubectl apply replaces a list whole, which would take the manager's marks off its pod templates.
    - name: templates
      expression: |-
        variables.suspend ? [] : []
{{- range .TemplateLists }}
        + (type({{ .Old }}) != list || size({{ .New }}) != size({{ .Old }})
          ? [] : {{ .Old }}).transformList(i, old, {
            'path': dyn({{ .Path }} + '/' + string(i) + {{ .Inner }}),
            'old': dyn({{ .OldMetadata }}),
            'new': dyn({{ .NewMetadata }})
          })
{{- end }}
{{- if .Only "TrainJob" }}
    - name: lostPatches
      expression: |-
        variables.suspend || object.spec.?runtimePatches.orValue([]).exists(patch, patch.manager == 'batchlifecycle.dev/manager')
        ? [] : oldObject.spec.?runtimePatches.orValue([]).filter(patch, patch.manager == 'batchlifecycle.dev/manager')
{{- end }}
    - name: marks
      expression: |-
        variables.templates.map(t, ['labels', 'annotations'].map(field,
          t.old[?field].orValue({}).transformList(key, value, key.startsWith('batchlifecycle.dev/')
            || key in ['karpenter.sh/do-not-disrupt', 'cluster-autoscaler.kubernetes.io/safe-to-evict'],
            [string(t.path + '/' + field + '/' + key.replace('/', '~1')), string(value)]))).flatten(2)
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          (has(object.metadata.labels) ? [] : [JSONPatch{op: 'add', path: '/metadata/labels', value: {}}])
          + ('batchlifecycle.dev/queue' in object.metadata.?labels.orValue({}) || oldObject != null ? [] : [JSONPatch{
              op: 'add', path: '/metadata/labels/batchlifecycle.dev~1queue',
              value: namespaceObject.metadata.labels['batchlifecycle.dev/default-queue']}])
          + (has(object.metadata.annotations) ? [] : [JSONPatch{op: 'add', path: '/metadata/annotations', value: {}}])
          + variables.missingParents.map(path, JSONPatch{op: 'add', path: path, value: {}})
          + [JSONPatch{op: 'add', path: variables.path + '/' + variables.suspendField, value: variables.suspend}]
{{- if .Only "RayJob" }}
          + (request.kind.kind == 'RayJob' ? [JSONPatch{op: 'add', path: '/spec/shutdownAfterJobFinishes', value: true}] : [])
{{- end }}
{{- if .Only "TrainJob" }}
          + variables.lostPatches.map(patch, has(object.spec.runtimePatches)
              ? JSONPatch{op: 'add', path: '/spec/runtimePatches/-', value: patch} : JSONPatch{op: 'add', path: '/spec/runtimePatches', value: [patch]})
{{- end }}
          + variables.guarded.transformList(key, value, value.hasValue(),
              JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(key), value: value.value()})
          + variables.guarded.transformList(key, value, !value.hasValue() && key in variables.annotations,
              JSONPatch{op: 'remove', path: '/metadata/annotations/' + jsonpatch.escapeKey(key)})
          + (variables.pauses ? [JSONPatch{op: 'add', path: '/metadata/annotations/batchlifecycle.dev~1own-suspend', value: 'true'}] : [])
          + (variables.resumes ? [JSONPatch{op: 'remove', path: '/metadata/annotations/batchlifecycle.dev~1own-suspend'}] : [])
          + (variables.createdSuspended.hasValue() ? [JSONPatch{
              op: 'add', path: '/metadata/annotations/batchlifecycle.dev~1created-suspended', value: variables.createdSuspended.value()}] : [])
          + (variables.needsRule ? [JSONPatch{op: 'add', path: '/spec/podFailurePolicy/rules/0', value: {
              'action': dyn('Ignore'), 'onPodConditions': dyn([{'type': 'batchlifecycle.dev/Disrupted', 'status': 'True'}])}}] : [])
          + variables.ownValues.transformList(field, value, JSONPatch{
              op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(variables.keys[field]), value: value})
          + variables.limits.transformList(field, value,
              value.hasValue() || (field == 'backoffLimit' && field in variables.limitFields), JSONPatch{
              op: 'add', path: variables.path + '/' + field, value: variables.placeholder})
          + variables.templates.map(t, size(t.new) == 0, JSONPatch{op: 'add', path: t.path, value: {}})
          + variables.templates.map(t, !has(t.new.labels), JSONPatch{op: 'add', path: t.path + '/labels', value: {}})
          + variables.templates.map(t, !has(t.new.annotations), JSONPatch{op: 'add', path: t.path + '/annotations', value: {}})
          + variables.marks.map(mark, JSONPatch{op: 'add', path: mark[0], value: mark[1]})
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
{{ metadata "hold-labelled-jobs" }}
spec:
  policyName: {{ name "hold-jobs" }}
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
{{ metadata "hold-jobs-of-default-queues" }}
spec:
  policyName: {{ name "hold-jobs" }}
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
