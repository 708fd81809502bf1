# Refuses to scale a wrapper's Deployment or StatefulSet, or to roll it out. Its new pods would have no place in the gang's plan.
# A scale request has no labels, so each kind needs a policy that looks the object up.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: check-components.batchlifecycle.dev
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        resources: [deployments, replicasets, statefulsets]
        operations: [UPDATE]
  matchConditions:
    - name: wrapped
      expression: oldObject.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'AppWrapper')
  validations:
    - expression: object.spec.replicas == oldObject.spec.replicas && object.spec.template == oldObject.spec.template
      messageExpression: |-
        'the replicas and the template of a wrapped ' + request.kind.kind
        + " can't be changed, as its pods are planned as one gang; create the AppWrapper again, or queue it with no AppWrapper instead"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: check-components.batchlifecycle.dev
spec:
  policyName: check-components.batchlifecycle.dev
  validationActions: [Deny]
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: batchlifecycle.dev/gang, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: check-deployment-scale.batchlifecycle.dev
spec:
  failurePolicy: Ignore
  paramKind: {apiVersion: apps/v1, kind: Deployment}
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        resources: [deployments/scale]
        operations: [UPDATE]
  validations:
    - expression: |-
        params.metadata.name != request.name || object.spec.?replicas.orValue(0) == params.spec.replicas
        || !params.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'AppWrapper')
      message: a wrapped Deployment can't be scaled, as its pods are planned as one gang; queue it with no AppWrapper instead
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: check-deployment-scale.batchlifecycle.dev
spec:
  policyName: check-deployment-scale.batchlifecycle.dev
  validationActions: [Deny]
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchExpressions:
        - {key: batchlifecycle.dev/gang, operator: Exists}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: check-statefulset-scale.batchlifecycle.dev
spec:
  failurePolicy: Ignore
  paramKind: {apiVersion: apps/v1, kind: StatefulSet}
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        resources: [statefulsets/scale]
        operations: [UPDATE]
  validations:
    - expression: |-
        params.metadata.name != request.name || object.spec.?replicas.orValue(0) == params.spec.replicas
        || !params.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'AppWrapper')
      message: a wrapped StatefulSet can't be scaled, as its pods are planned as one gang; queue it with no AppWrapper instead
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: check-statefulset-scale.batchlifecycle.dev
spec:
  policyName: check-statefulset-scale.batchlifecycle.dev
  validationActions: [Deny]
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchExpressions:
        - {key: batchlifecycle.dev/gang, operator: Exists}
