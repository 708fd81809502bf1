# Keeps KubeRay from failing or retrying a queued RayJob, since only the manager knows whether a retry is left.
# The operator leaves a job in the state AttemptFailed alone.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: defer-ray-failure.batchlifecycle.dev
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [ray.io]
        apiVersions: [v1]
        resources: [rayjobs/status]
        operations: [UPDATE]
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != 'system:serviceaccount:batch-lifecycle:batch-lifecycle'
    - name: held
      expression: "'batchlifecycle.dev/own-backoff-limit' in oldObject.metadata.?annotations.orValue({})"
    - name: newly-failed
      expression: |-
        object.?status.?jobDeploymentStatus.orValue('') in ['Failed', 'Retrying'] && oldObject.?status.?jobDeploymentStatus.orValue('') != 'Failed'
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: 'replace', path: '/status/jobDeploymentStatus', value: 'AttemptFailed'}]
          + (has(object.status.endTime) ? [JSONPatch{op: 'remove', path: '/status/endTime'}] : [])
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: defer-ray-failure.batchlifecycle.dev
spec:
  policyName: defer-ray-failure.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
# KubeRay copies the labels and annotations of a RayJob or a RayService to its RayCluster,
# which would then look like a queued job of its own.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: disown-ray-clusters.batchlifecycle.dev
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [ray.io]
        apiVersions: [v1]
        resources: [rayclusters]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: newly-labelled
      expression: oldObject == null || !('batchlifecycle.dev/queue' in oldObject.metadata.?labels.orValue({}))
    - name: created-by-kuberay
      expression: |-
        object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && owner.kind in ['RayJob', 'RayService']
          && authorizer.group('ray.io').resource(owner.kind.lowerAscii() + 's').subresource('finalizers').namespace(request.namespace).name(owner.name).check('update').allowed())
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: 'remove', path: '/metadata/labels/batchlifecycle.dev~1queue'}]
          + object.metadata.?annotations.orValue({}).transformList(key, value, key.startsWith('batchlifecycle.dev/'),
              JSONPatch{op: 'remove', path: '/metadata/annotations/' + jsonpatch.escapeKey(key)})
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: disown-ray-clusters.batchlifecycle.dev
spec:
  policyName: disown-ray-clusters.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
---
# KubeRay makes the Job that cleans up a deleted cluster's Redis from the head's template. Its pod must not wait for a gang that has stopped.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: disown-ray-cleanup.batchlifecycle.dev
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [batch]
        apiVersions: [v1]
        resources: [jobs]
        operations: [CREATE]
  matchConditions:
    - name: created-by-kuberay
      expression: |-
        object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && owner.kind == 'RayCluster'
          && authorizer.group('ray.io').resource('rayclusters').subresource('finalizers').namespace(request.namespace).name(owner.name).check('update').allowed())
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          {'/metadata/': dyn(object.metadata), '/spec/template/metadata/': dyn(object.spec.template.metadata)}.transformList(path, metadata,
            ['labels', 'annotations'].map(field, metadata[?field].orValue({}).transformList(key, value, key.startsWith('batchlifecycle.dev/'),
              string(path + field + '/' + key.replace('/', '~1'))))).flatten(2).map(path, JSONPatch{op: 'remove', path: path})
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: disown-ray-cleanup.batchlifecycle.dev
spec:
  policyName: disown-ray-cleanup.batchlifecycle.dev
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/gang, operator: Exists}
        - {key: ray.io/node-type, operator: In, values: [redis-cleanup]}
