# Tells whoever creates a job suspended that its queue will start it all the same.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ metadata "warn-jobs" }}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
{{- rules .Suspendable "" "CREATE" }}
  validations:
    - expression: |-
        !('batchlifecycle.dev/created-suspended' in object.metadata.?annotations.orValue({}))
        || object.metadata.annotations[?'batchlifecycle.dev/paused'].hasValue()
      message: the job is suspended only until its queue admits it; to keep it waiting, set the annotation batchlifecycle.dev/paused=true
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ metadata "warn-jobs" }}
spec:
  policyName: {{ name "warn-jobs" }}
  validationActions: [Warn]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
