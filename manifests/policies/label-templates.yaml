# Passes the queue label of a Deployment, a StatefulSet, a ReplicaSet or a CronJob on to its template, with our annotations.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: label-templates.batchlifecycle.dev
spec:
  failurePolicy: Fail
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        resources: [deployments, replicasets, statefulsets]
        operations: [CREATE, UPDATE]
      - apiGroups: [batch]
        apiVersions: [v1]
        resources: [cronjobs]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: not-a-system-namespace
      expression: "!(request.namespace in ['kube-system', 'kube-public', 'kube-node-lease'])"
    # A Deployment creates another ReplicaSet for as long as none has its template.
    - name: not-a-deployments-part
      expression: request.kind.kind != 'ReplicaSet' || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false))
    - name: not-wrapped
      expression: "!object.metadata.?labels[?'batchlifecycle.dev/gang'].hasValue()"
  variables:
    - name: field
      expression: "request.kind.kind == 'CronJob' ? 'jobTemplate' : 'template'"
    - name: path
      expression: "'/spec/' + variables.field + '/metadata'"
    - name: template
      expression: dyn(object).spec[?variables.field].?metadata.orValue({})
    # Each map holds the entries to pass on, by the field that they are in.
    - name: wanted
      expression: |-
        {
          'labels': object.metadata.?labels.orValue({}).transformMap(key, value, key == 'batchlifecycle.dev/queue', value),
          'annotations': object.metadata.?annotations.orValue({}).transformMap(key, value,
            key.startsWith('batchlifecycle.dev/') && key != 'batchlifecycle.dev/submitted-by' && object.metadata.?labels[?'batchlifecycle.dev/queue'].hasValue(), value)
        }
    - name: applied
      expression: |-
        [object, oldObject].map(o, o == null ? '' : dyn(o).metadata.?annotations[?'kubectl.kubernetes.io/last-applied-configuration'].orValue(''))
    # What was passed on goes with its source, unless the user has written it in the template too.
    - name: dropped
      expression: |-
        oldObject == null ? [] : ['labels', 'annotations'].map(field, dyn(oldObject).metadata[?field].orValue({}).transformList(key, value,
          (field == 'labels' ? key == 'batchlifecycle.dev/queue' : key.startsWith('batchlifecycle.dev/') && key != 'batchlifecycle.dev/submitted-by')
          && !(key in variables.wanted[field]) && variables.template[?field][?key] == optional.of(value)
          && !(variables.applied[0] != variables.applied[1] && !dyn(object).metadata[?field][?key].hasValue() && variables.applied[0].contains('"' + key + '":'))
          && !dyn(object).metadata.?managedFields.orValue([]).exists(owned,
            owned[?'fieldsV1'][?'f:spec'][?('f:' + variables.field)][?'f:metadata'][?('f:' + field)][?('f:' + key)].hasValue()),
          string(variables.path + '/' + field + '/' + key.replace('/', '~1')))).flatten()
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          (size(variables.template) > 0 ? [] : [JSONPatch{op: 'add', path: variables.path, value: {}}])
          + variables.dropped.map(path, JSONPatch{op: 'remove', path: path})
          + variables.wanted.transformList(field, entries, size(entries) > 0 && !(field in variables.template),
              JSONPatch{op: 'add', path: variables.path + '/' + field, value: {}})
          + variables.wanted.transformList(field, entries, entries.transformList(key, value,
              [variables.path + '/' + field + '/' + key.replace('/', '~1'), string(value)])).flatten()
              .map(entry, JSONPatch{op: 'add', path: entry[0], value: entry[1]})
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: label-templates.batchlifecycle.dev
spec:
  policyName: label-templates.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
