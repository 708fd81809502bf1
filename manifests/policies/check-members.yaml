# Keeps a pod in the gang and the attempt that it was created for, so that no
# member runs on uncharged.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: check-members.batchlifecycle.dev
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [UPDATE]
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != 'system:serviceaccount:batch-lifecycle:batch-lifecycle'
  validations:
    - expression: |-
        ['batchlifecycle.dev/gang', 'batchlifecycle.dev/pod-set'].all(key,
          object.metadata.?labels[?key] == oldObject.metadata.?labels[?key])
        && object.metadata.?annotations[?'batchlifecycle.dev/attempt'] == oldObject.metadata.?annotations[?'batchlifecycle.dev/attempt']
      message: a pod's batchlifecycle.dev/gang, pod-set and attempt can't be changed
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: check-members.batchlifecycle.dev
spec:
  policyName: check-members.batchlifecycle.dev
  validationActions: [Deny]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/gang, operator: Exists}
