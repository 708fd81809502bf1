# Refuses the copy of a queued job that has lost its queue. It would have
# placeholders for limits, and pods that wait for a gang that is not theirs.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ metadata "check-copies" }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
{{- rules (.Only "Job") "" "CREATE, UPDATE" }}
{{- rules (.Except "Job" "PodGroup" "Pod") "" "CREATE" }}
  matchConditions:
    - name: marked
      expression: |-
        'batchlifecycle.dev/own-backoff-limit' in object.metadata.?annotations.orValue({})
        || 'batchlifecycle.dev/gang' in (oldObject == null ? object : oldObject).?spec.?template.?metadata.?labels.orValue({})
    - name: not-the-manager
      expression: request.userInfo.username != {{ manager }}
  validations:
    - expression: |-
        oldObject != null || (request.kind.kind == 'AppWrapper' && object.?spec.?managedBy.orValue('') != 'batchlifecycle.dev/manager')
        || object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false))
      message: >-
        this is a copy of a queued job, without the label batchlifecycle.dev/queue; add that label, or
        put back the limits from the batchlifecycle.dev/own-* annotations and remove every batchlifecycle.dev label and annotation
    # For that label, hold-jobs gave the Job no default queue.
    - expression: |-
        oldObject == null || !('batchlifecycle.dev/default-queue' in namespaceObject.metadata.?labels.orValue({}))
        || 'batchlifecycle.dev/gang' in object.spec.template.?metadata.?labels.orValue({})
      message: the label batchlifecycle.dev/gang can't be removed from the pod template of a gang's Job
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ metadata "check-copies" }}
spec:
  policyName: {{ name "check-copies" }}
  validationActions: [Deny]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: DoesNotExist}
