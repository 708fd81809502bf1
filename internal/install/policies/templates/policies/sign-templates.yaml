# Records who last wrote the template of a CronJob, a Deployment, a StatefulSet or a ReplicaSet whose work is queued.
# It writes only when the template changes anyway, so it causes no rollout.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
{{ metadata "sign-templates" }}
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
    # A Deployment creates another ReplicaSet for as long as none has its template.
    - name: not-by-a-deployment
      expression: |-
        request.kind.kind != 'ReplicaSet' || oldObject != null
        || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && owner.kind == 'Deployment'
          && authorizer.group('apps').resource('deployments').subresource('finalizers').check('update').allowed())
  variables:
    - name: field
      expression: "request.kind.kind == 'CronJob' ? 'jobTemplate' : 'template'"
    - name: path
      expression: "'/spec/' + variables.field + '/metadata'"
    # These lists have an entry for the new template, and then one for the old template if there is any.
    - name: templates
      expression: |-
        (oldObject == null ? [dyn(object)] : [dyn(object), dyn(oldObject)]).map(each, each.?spec[?variables.field].orValue({}))
    - name: labels
      expression: variables.templates.map(each, each.?metadata.?labels.orValue({}))
    - name: annotations
      expression: variables.templates.map(each, each.?metadata.?annotations.orValue({}))
    - name: signatures
      expression: variables.annotations.map(each, string(each[?{{ submitter.Key }}].orValue('')))
    - name: unchanged
      expression: |-
        oldObject != null && variables.templates[0].?spec == variables.templates[1].?spec && variables.labels[0] == variables.labels[1]
        && [variables.annotations.map(each, each.transformMap(key, value, key != {{ submitter.Key }}, value))].all(rest, rest[0] == rest[1])
    # Other controllers compare the ReplicaSets that they create with their own templates too.
    - name: queued
      expression: |-
        request.userInfo.username != {{ manager }}
        && !(request.kind.kind == 'ReplicaSet' && oldObject == null && variables.signatures[0] == ''
          && object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false)))
        && ('batchlifecycle.dev/queue' in variables.labels[0]
          || (namespaceObject.metadata.?labels[?'batchlifecycle.dev/default-queue'].hasValue()
            && (request.kind.kind == 'CronJob' || namespaceObject.metadata.labels[?'batchlifecycle.dev/queue-pods'].orValue('') == 'true')))
    - name: wanted
      expression: |-
        variables.unchanged ? variables.signatures[1] : !variables.queued ? ''
          : {{ submitter.Own }}
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          variables.wanted == variables.signatures[0] ? []
          : variables.wanted == '' ? [JSONPatch{op: 'remove', path: variables.path + '/annotations/' + jsonpatch.escapeKey({{ submitter.Key }})}]
          : (size(variables.templates[0].?metadata.orValue({})) > 0 ? [] : [JSONPatch{op: 'add', path: variables.path, value: {}}])
            + (size(variables.annotations[0]) > 0 ? [] : [JSONPatch{op: 'add', path: variables.path + '/annotations', value: {}}])
            + [JSONPatch{op: 'add', path: variables.path + '/annotations/' + jsonpatch.escapeKey({{ submitter.Key }}), value: variables.wanted}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
{{ metadata "sign-templates" }}
spec:
  policyName: {{ name "sign-templates" }}
