# Hands a gang's pods to the batch-lifecycle scheduler and caps their grace
# period. The cap is set at creation because a kubelet keeps to the grace period
# of the first delete: a later force deletion removes the object, not the process.
# It also takes away a reserved PriorityClass, for which a kubelet would evict other pods.
# And it moves the selectors and tolerations of the pod's Queue and Flavor from an annotation into the spec.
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
        || object.metadata.?annotations[?'batchlifecycle.dev/node-rules'].hasValue()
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
    # Entries are separated by semicolons, and their fields by spaces. The first field says what an entry is.
    - name: rules
      expression: |-
        object.metadata.?annotations[?'batchlifecycle.dev/node-rules'].optMap(text, text.split(';').map(entry, entry.split(' '))).orValue([])
    # A variable can't hold a JSONPatch, so each addition is a pair of a path and a value.
    - name: selectors
      expression: |-
        variables.rules.filter(r, r[0] == 'selector' && size(r) == 3).transformList(i, r,
          (i > 0 || has(object.spec.nodeSelector) ? [] : [[dyn('/spec/nodeSelector'), dyn({})]])
          + [[dyn('/spec/nodeSelector/' + r[1].replace('/', '~1')), dyn(r[2])]]).flatten()
    - name: requirements
      expression: |-
        variables.rules.filter(r, r[0] == 'affinity' && size(r) >= 3).map(r,
          {'key': dyn(r[1]), 'operator': dyn(r[2]), 'values': dyn(r.transformList(i, field, i >= 3, field))})
    - name: terms
      expression: object.spec.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution.?nodeSelectorTerms.orValue([])
    - name: required
      expression: "'/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution'"
    # A node must match one term, so every term gets the requirements.
    - name: affinity
      expression: |-
        size(variables.requirements) == 0 ? [] :
          (has(object.spec.affinity) ? [] : [[dyn('/spec/affinity'), dyn({})]])
          + (object.spec.?affinity.?nodeAffinity.hasValue() ? [] : [[dyn('/spec/affinity/nodeAffinity'), dyn({})]])
          + (size(variables.terms) == 0
            ? [[dyn(variables.required), dyn({'nodeSelectorTerms': [{'matchExpressions': variables.requirements}]})]]
            : variables.terms.transformList(i, term, variables.requirements.transformList(j, requirement,
              j == 0 && !has(term.matchExpressions)
              ? [dyn(variables.required + '/nodeSelectorTerms/' + string(i) + '/matchExpressions'), dyn([requirement])]
              : [dyn(variables.required + '/nodeSelectorTerms/' + string(i) + '/matchExpressions/-'), dyn(requirement)])).flatten())
    # Kubernetes honours the first toleration that matches a taint. So one goes ahead of a default of 300 s, and behind any other.
    - name: tolerations
      expression: |-
        variables.rules.filter(r, r[0] == 'toleration' && size(r) == 6 && r[5].matches('^(-?[0-9]{1,15})?$')).transformList(i, r,
          (i > 0 || has(object.spec.tolerations) ? [] : [[dyn('/spec/tolerations'), dyn([])]])
          + [[dyn('/spec/tolerations/' + (object.spec.?tolerations.orValue([]).exists(own,
              own.?key.orValue('') == r[1] && own.?tolerationSeconds.orValue(0) == 300) ? '0' : '-')),
            dyn({'key': dyn(r[1]), 'operator': dyn(r[2]), 'value': dyn(r[3]), 'effect': dyn(r[4]),
              ?'tolerationSeconds': r[5] == '' ? optional.none() : optional.of(dyn(int(r[5])))})]]).flatten()
  mutations:
    # The API server refuses a sleep hook that outlasts the grace period.
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: 'add', path: '/spec/schedulerName', value: 'batch-lifecycle'}]
          + (size(variables.rules) == 0 ? [] : [JSONPatch{op: 'remove', path: '/metadata/annotations/batchlifecycle.dev~1node-rules'}]
            + (variables.selectors + variables.affinity + variables.tolerations).map(pair, JSONPatch{op: 'add', path: pair[0], value: pair[1]}))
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
