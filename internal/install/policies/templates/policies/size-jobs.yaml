# Writes the size that the manager has chosen for an elastic job into the job's own field, and keeps the owner's value in an annotation.
# The field stays the owner's, so applying the manifest again is no conflict, and changes nothing.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
{{ metadata "size-jobs" }}
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
{{- rules .Elastic "" "CREATE, UPDATE" }}
  matchConditions:
    - name: resized
      expression: |-
        object.metadata.?annotations[?'batchlifecycle.dev/size'].hasValue() || object.metadata.?annotations[?'batchlifecycle.dev/own-size'].hasValue()
        || (oldObject != null && oldObject.metadata.?annotations[?'batchlifecycle.dev/own-size'].hasValue())
  variables:
    - name: byManager
      expression: request.userInfo.username == {{ manager }}
    - name: annotations
      expression: object.metadata.?annotations.orValue({})
    - name: oldAnnotations
      expression: "oldObject == null ? {} : oldObject.metadata.?annotations.orValue({})"
    # The field's path and its value, if the job has the field.
    - name: fields
      expression: |-
        request.kind.kind == 'Job' ? [[dyn('/spec/parallelism'), dyn(object.spec.?parallelism.orValue(1))]]
        : {{ list .RolesFields }}.map(field, dyn(object).spec[?field].orValue({}).transformList(role, spec, role.lowerAscii() == 'worker',
            [dyn('/spec/' + field + '/' + role + '/replicas'), dyn(spec.?replicas.orValue(1))])).flatten()
    - name: written
      expression: "size(variables.fields) == 0 ? '' : string(variables.fields[0][1])"
    - name: size
      expression: |-
        string((variables.byManager ? variables.annotations : variables.oldAnnotations)[?'batchlifecycle.dev/size'].orValue(''))
    # A copy of a resized job gets the size that the original was written with.
    - name: own
      expression: |-
        string((oldObject == null ? variables.annotations : variables.oldAnnotations)[?'batchlifecycle.dev/own-size'].orValue(variables.written))
    # An owner who writes any other size is told by check-jobs to pause the job first.
    - name: wanted
      expression: |-
        variables.size == '' ? variables.own : variables.byManager || variables.written == variables.own ? variables.size : variables.written
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          variables.fields.map(field, variables.wanted.matches('^[0-9]{1,9}$'), JSONPatch{op: 'add', path: field[0], value: int(variables.wanted)})
          + (has(object.metadata.annotations) ? [] : [JSONPatch{op: 'add', path: '/metadata/annotations', value: {}}])
          + (variables.size == ''
            ? ['size', 'own-size'].map(name, 'batchlifecycle.dev/' + name in variables.annotations,
                JSONPatch{op: 'remove', path: '/metadata/annotations/batchlifecycle.dev~1' + name})
            : [JSONPatch{op: 'add', path: '/metadata/annotations/batchlifecycle.dev~1size', value: variables.size},
                JSONPatch{op: 'add', path: '/metadata/annotations/batchlifecycle.dev~1own-size', value: variables.own}])
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
{{ metadata "size-jobs" }}
spec:
  policyName: {{ name "size-jobs" }}
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
