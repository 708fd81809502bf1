---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.22.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: jobkinds.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    categories:
    - batch-lifecycle
    kind: JobKind
    listKind: JobKindList
    plural: jobkinds
    singular: jobkind
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.kind
      name: Kind
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          JobKind describes a kind of job, so that its jobs can be queued. It has the name of the kind's CRD, such as
          xgboostjobs.kubeflow.org. Apply it together with the policies and the RBAC that `batch-lifecycle kind` prints.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: spec describes the kind.
            properties:
              failed:
                description: 'failed says how the job''s status shows a failure. The
                  manager writes it too, when it ends a job. Default: the condition
                  Failed.'
                properties:
                  condition:
                    description: condition is the type of a condition in status.conditions
                      that is True in this state.
                    maxLength: 316
                    type: string
                  field:
                    description: field is the path of a string in the status, such
                      as status.phase.
                    maxLength: 256
                    pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                    type: string
                  value:
                    description: value is what that string is in this state.
                    maxLength: 256
                    type: string
                type: object
              kind:
                description: kind is the kind's name, such as XGBoostJob.
                maxLength: 63
                type: string
                x-kubernetes-validations:
                - message: kind can't be changed; delete the JobKind and create it
                    again
                  rule: self == oldSelf
              leader:
                description: leader names the pod set whose success is the job's success.
                  The operator may then delete the other pods at no cost.
                maxLength: 63
                type: string
              limits:
                description: limits names the fields beside suspend that hold the
                  job's own limits. The manager enforces these in place of the operator.
                items:
                  description: LimitField is the name of a field that holds one of
                    a job's limits.
                  enum:
                  - activeDeadlineSeconds
                  - backoffLimit
                  - ttlSecondsAfterFinished
                  type: string
                maxItems: 3
                type: array
                x-kubernetes-list-type: set
              podSets:
                description: podSets say where the job's pod templates are. Set either
                  podSets or roles.
                items:
                  description: PodSetLayout says where one pod template is, or where
                    a list or a map of them is.
                  properties:
                    arrival:
                      description: arrival must be set if the operator creates these
                        pods only after other pods run.
                      enum:
                      - Later
                      - OneByOne
                      type: string
                    count:
                      description: count lists the paths of the numbers whose product
                        is the number of pods. A number that a job leaves out counts
                        as 1.
                      items:
                        description: FieldPath leads to a field. It is a list of field
                          names, separated by dots.
                        maxLength: 256
                        pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                        type: string
                      maxItems: 4
                      type: array
                      x-kubernetes-list-type: atomic
                    each:
                      description: each is the path of a list or a map in which every
                        entry is a pod set. The other paths then begin at the entry.
                      maxLength: 256
                      pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                      type: string
                    name:
                      description: name is the name of the pod set, if each is unset.
                      maxLength: 63
                      type: string
                    nameFrom:
                      description: 'nameFrom is the path of the pod set''s name. Default:
                        the entry''s key or index. Names are put in lower case.'
                      maxLength: 256
                      pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                      type: string
                    template:
                      description: template is the path of the pod template. A job
                        that has nothing there has no such pods.
                      maxLength: 256
                      pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                      type: string
                  required:
                  - template
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              revivable:
                description: |-
                  revivable is true if the operator runs a job again once its condition Failed is removed. Such a job can be retried after its
                  operator has given up, and it shows Failed only when no retry is left.
                type: boolean
              roles:
                description: roles describes a kind of Kubeflow's training-operator,
                  in place of podSets, leader and the three matches.
                properties:
                  container:
                    description: container is the container whose exit code the restart
                      policy ExitCode reads.
                    type: string
                  defaultWorkers:
                    description: defaultWorkers is the number of workers if the role
                      names none. Other roles have one replica.
                    format: int32
                    type: integer
                  field:
                    description: field is the field of the spec that holds that map,
                      such as pytorchReplicaSpecs.
                    maxLength: 63
                    type: string
                  firstWorkerLeads:
                    description: firstWorkerLeads is true if worker 0 leads a job
                      that has no leader, unless the job's successPolicy is AllWorkers.
                    type: boolean
                  initRequests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: initRequests are the requests of that init container.
                    type: object
                  initRole:
                    description: initRole is the role to which the operator adds an
                      init container, if the job has a leader.
                    type: string
                  leaders:
                    description: leaders are the roles, in lower case, whose success
                      is the job's success. The first of them that a job has is its
                      leader.
                    items:
                      type: string
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  restartPolicy:
                    description: restartPolicy is the policy of a role that names
                      none.
                    type: string
                required:
                - field
                type: object
              succeeded:
                description: |-
                  succeeded says how the job's status shows a success. If unset, the job runs until it is deleted or meets its deadline, and
                  has no backoff limit by default.
                properties:
                  condition:
                    description: condition is the type of a condition in status.conditions
                      that is True in this state.
                    maxLength: 316
                    type: string
                  field:
                    description: field is the path of a string in the status, such
                      as status.phase.
                    maxLength: 256
                    pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                    type: string
                  value:
                    description: value is what that string is in this state.
                    maxLength: 256
                    type: string
                type: object
              suspend:
                description: suspend is the path of the boolean that keeps the job's
                  operator from running pods, such as spec.runPolicy.suspend.
                maxLength: 256
                pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                type: string
              suspended:
                description: suspended says how the job's status shows that the operator
                  has obeyed suspend. If set, no attempt starts before that.
                properties:
                  condition:
                    description: condition is the type of a condition in status.conditions
                      that is True in this state.
                    maxLength: 316
                    type: string
                  field:
                    description: field is the path of a string in the status, such
                      as status.phase.
                    maxLength: 256
                    pattern: ^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$
                    type: string
                  value:
                    description: value is what that string is in this state.
                    maxLength: 256
                    type: string
                type: object
              version:
                description: version is the API version that the paths refer to, such
                  as v1.
                maxLength: 63
                type: string
                x-kubernetes-validations:
                - message: version can't be changed; delete the JobKind and create
                    it again
                  rule: self == oldSelf
            required:
            - kind
            - suspend
            - version
            type: object
          status:
            description: status says whether the manager queues the kind's jobs.
            properties:
              conditions:
                description: conditions holds Ready. If that is False, its message
                  says what to change.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
