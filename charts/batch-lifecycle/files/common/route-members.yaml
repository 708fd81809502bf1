# Hands a gang's pods to the batch-lifecycle scheduler and caps their grace
# period. The cap is set at creation because a kubelet keeps to the grace period
# of the first delete: a later force deletion removes the object, not the process.
# It also takes away a reserved PriorityClass, for which a kubelet would evict other pods.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: route-members.batchlifecycle.dev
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
    # The API server invokes a policy again after its own change, and a patch costs as much as the rest of admission.
    - name: not-routed-yet
      expression: |-
        object.spec.?schedulerName.orValue('') != 'batch-lifecycle'
        || object.spec.?priorityClassName.orValue('').matches('^(system-.*|batch-lifecycle)$')
        || [object.metadata.?annotations[?'batchlifecycle.dev/max-grace-seconds'].orValue('')].all(cap,
          cap.matches('^[0-9]{1,10}$') && int(cap) < object.spec.?terminationGracePeriodSeconds.orValue(30))
  variables:
    - name: ownGrace
      expression: object.spec.?terminationGracePeriodSeconds.orValue(30)
    - name: cap
      expression: object.metadata.?annotations[?'batchlifecycle.dev/max-grace-seconds'].orValue('')
    - name: grace
      expression: |-
        variables.cap.matches('^[0-9]{1,10}$') && int(variables.cap) < variables.ownGrace
        ? int(variables.cap) : variables.ownGrace
  mutations:
    # The API server refuses a sleep hook that outlasts the grace period.
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: 'add', path: '/spec/schedulerName', value: 'batch-lifecycle'}]
          + (!object.spec.?priorityClassName.orValue('').matches('^(system-.*|batch-lifecycle)$') ? [] :
            {'priorityClassName': true, 'priority': has(object.spec.priority), 'preemptionPolicy': has(object.spec.preemptionPolicy)}
              .transformList(field, present, present, JSONPatch{op: 'remove', path: '/spec/' + field}))
          + (variables.grace == variables.ownGrace ? [] :
            [JSONPatch{op: 'add', path: '/spec/terminationGracePeriodSeconds', value: variables.grace}]
            + {'containers': object.spec.?containers.orValue([]), 'initContainers': object.spec.?initContainers.orValue([])}
              .transformList(field, containers, containers.transformList(i, container,
                {'preStop': container.?lifecycle.?preStop, 'postStart': container.?lifecycle.?postStart}
                  .transformList(hook, handler, handler.?sleep.?seconds.orValue(0) > variables.grace,
                    '/spec/' + field + '/' + string(i) + '/lifecycle/' + hook + '/sleep/seconds')))
              .flatten(2).map(path, JSONPatch{op: 'replace', path: path, value: variables.grace}))
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: route-members.batchlifecycle.dev
spec:
  policyName: route-members.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/gang, operator: Exists}
