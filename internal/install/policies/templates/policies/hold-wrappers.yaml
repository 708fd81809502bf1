# Holds AppWrappers and PodGroups, the kinds that only the manager starts. It
# records who submitted a wrapper, and keeps that and the manager's note of the
# running attempt from being written by anyone else.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
{{ metadata "hold-wrappers" }}
spec:
  failurePolicy: Fail
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
{{- rules .StartedByManager "" "CREATE, UPDATE" }}
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != {{ manager }}
  variables:
    - name: isWrapper
      expression: request.kind.kind == 'AppWrapper'
    - name: isChild
      expression: |-
        !variables.isWrapper && object.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.?controller.orValue(false) && owner.apiVersion.contains('/') && owner.apiVersion.split('/')[0] + '/' + owner.kind in
            {{ list builtIn.Parents.GroupKinds }})
    - name: wasChild
      expression: |-
        oldObject != null && !variables.isWrapper && oldObject.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.?controller.orValue(false) && owner.apiVersion.contains('/') && owner.apiVersion.split('/')[0] + '/' + owner.kind in
            {{ list builtIn.Parents.GroupKinds }})
    - name: annotations
      expression: object.metadata.?annotations.orValue({})
    - name: wasQueued
      expression: oldObject != null && 'batchlifecycle.dev/queue' in oldObject.metadata.?labels.orValue({})
    # What a wrapper had before it was held is anyone's word.
    - name: kept
      expression: |-
        variables.wasQueued && 'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({})
        ? oldObject.metadata.annotations : {}
    - name: user
      expression: |-
        '{"username":' + strings.quote(request.userInfo.username)
        + ',"uid":' + strings.quote(request.userInfo.?uid.orValue(''))
        + ',"groups":[' + request.userInfo.?groups.orValue([]).map(group, strings.quote(group)).join(',')
        + '],"extra":{' + request.userInfo.?extra.orValue({}).transformList(key, values,
          strings.quote(key) + ':[' + values.map(value, strings.quote(value)).join(',') + ']').sort().join(',') + '}}'
    # The submitter is whoever gives a wrapper its queue or, where that is not known, asks to be by writing "me".
    - name: guarded
      expression: |-
        {
          'batchlifecycle.dev/own-backoff-limit': optional.of(''),
          'batchlifecycle.dev/attempt': variables.kept[?'batchlifecycle.dev/attempt'].optMap(value, string(value)),
          {{ submitter.Key }}: size(variables.kept) > 0 && (variables.isChild || !variables.wasChild)
            && {{ submitter.Kept }}
            ? variables.kept[?{{ submitter.Key }}].optMap(value, string(value))
            : optional.of({{ submitter.Own }}),
          'batchlifecycle.dev/submitter': variables.kept[?'batchlifecycle.dev/submitter'].optMap(value, string(value)).or(
            variables.isWrapper && (!variables.wasQueued || variables.annotations[?'batchlifecycle.dev/submitter'].orValue('') in ['me', variables.user])
            ? optional.of(string(variables.user)) : optional.none())
        }
    # The upstream v1beta2 controller leaves alone what another manages.
    - name: takesOver
      expression: |-
        object.?spec.?components.hasValue()
        && object.spec.?managedBy.orValue('') in ['', 'workload.codeflare.dev/appwrapper-controller']
        && (oldObject == null || oldObject.?spec.?managedBy.orValue('') == 'batchlifecycle.dev/manager')
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          variables.isChild && !variables.wasQueued ? [] :
          (has(object.metadata.labels) ? [] : [JSONPatch{op: 'add', path: '/metadata/labels', value: {}}])
          + ('batchlifecycle.dev/queue' in object.metadata.?labels.orValue({}) || oldObject != null ? [] : [JSONPatch{
              op: 'add', path: '/metadata/labels/batchlifecycle.dev~1queue',
              value: namespaceObject.metadata.labels['batchlifecycle.dev/default-queue']}])
          + (has(object.metadata.annotations) ? [] : [JSONPatch{op: 'add', path: '/metadata/annotations', value: {}}])
          + variables.guarded.transformList(key, value, value.hasValue(),
              JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(key), value: value.value()})
          + variables.guarded.transformList(key, value, !value.hasValue() && key in variables.annotations,
              JSONPatch{op: 'remove', path: '/metadata/annotations/' + jsonpatch.escapeKey(key)})
          + (variables.takesOver ? [JSONPatch{op: 'add', path: '/spec/managedBy', value: 'batchlifecycle.dev/manager'}] : [])
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
{{ metadata "hold-labelled-wrappers" }}
spec:
  policyName: {{ name "hold-wrappers" }}
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
{{ metadata "hold-wrappers-of-default-queues" }}
spec:
  policyName: {{ name "hold-wrappers" }}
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
