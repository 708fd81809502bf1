# Turns an operator's Failed condition into AttemptFailed. Workflow engines give
# up at the first sight of Failed, and only the manager knows whether a retry is left.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
{{ metadata "defer-failure" }}
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
{{- rules .Revivable "/status" "UPDATE" }}
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != {{ manager }}
    - name: held
      expression: "'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({})"
    - name: not-ended
      expression: "!('batchlifecycle.dev/ended' in oldObject.metadata.?annotations.orValue({}))"
    - name: newly-failed
      expression: |-
        object.?status.?conditions.orValue([]).exists(c, c.type == 'Failed' && c.status == 'True')
        && !oldObject.?status.?conditions.orValue([]).exists(c, c.type == 'Failed' && c.status == 'True')
    # mpi-operator gives a completion time only once the launcher's Job has failed, which nothing can undo.
    - name: can-be-revived
      expression: request.kind.version != 'v2beta1' || request.kind.kind != 'MPIJob' || !has(object.status.completionTime)
  variables:
    - name: noted
      expression: object.status.conditions.exists(c, c.type == 'AttemptFailed')
  mutations:
    # The operator says it again at each sync. The first condition is kept, so that this changes nothing.
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          object.status.conditions.transformList(i, c, c.type == 'Failed', variables.noted
            ? JSONPatch{op: 'remove', path: '/status/conditions/' + string(i)}
            : JSONPatch{op: 'replace', path: '/status/conditions/' + string(i) + '/type', value: 'AttemptFailed'})
          + (has(object.status.completionTime) ? [JSONPatch{op: 'remove', path: '/status/completionTime'}] : [])
          + (has(object.status.terminalState) ? [JSONPatch{op: 'remove', path: '/status/terminalState'}] : [])
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
{{ metadata "defer-failure" }}
spec:
  policyName: {{ name "defer-failure" }}
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
