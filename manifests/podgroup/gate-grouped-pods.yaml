# Gates the pods of a PodGroup that has a queue, and hands them to the batch-lifecycle scheduler.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: gate-grouped-pods.batchlifecycle.dev
spec:
  failurePolicy: Ignore
  reinvocationPolicy: Never
  paramKind: {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup}
  matchConstraints:
    objectSelector:
      matchExpressions:
        - {key: scheduling.x-k8s.io/pod-group, operator: Exists}
        - {key: batchlifecycle.dev/gang, operator: DoesNotExist}
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
  matchConditions:
    - name: of-this-group
      expression: object.metadata.labels['scheduling.x-k8s.io/pod-group'] == params.metadata.name
    - name: group-is-held
      expression: "'batchlifecycle.dev/own-backoff-limit' in params.metadata.?annotations.orValue({})"
    - name: group-has-not-ended
      expression: "!(params.?status.?phase.orValue('') in ['Finished', 'Failed'])"
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: |-
          Object{spec: Object.spec{
            schedulerName: 'batch-lifecycle',
            schedulingGates: [Object.spec.schedulingGates{name: 'batchlifecycle.dev/admission'}]
          }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: gate-grouped-pods.batchlifecycle.dev
spec:
  policyName: gate-grouped-pods.batchlifecycle.dev
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchExpressions:
        - {key: batchlifecycle.dev/queue, operator: Exists}
