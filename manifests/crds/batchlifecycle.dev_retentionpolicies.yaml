---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.22.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: retentionpolicies.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    categories:
    - batch-lifecycle
    kind: RetentionPolicy
    listKind: RetentionPolicyList
    plural: retentionpolicies
    singular: retentionpolicy
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: State
      type: string
    - jsonPath: .spec.schedule
      name: Schedule
      type: string
    - jsonPath: .status.lastRun.startedAt
      name: Last run
      type: date
    - jsonPath: .status.lastRun.deleted
      name: Deleted
      type: integer
    - jsonPath: .status.lastRun.spared
      name: Spared
      type: integer
    - jsonPath: .status.lastRun.refused
      name: Refused
      type: integer
    - jsonPath: .status.nextRunAt
      name: Next run
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: RetentionPolicy deletes old jobs with their pods, whether or
          not they have a queue.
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
            description: spec says which jobs are deleted, and when.
            properties:
              dryRun:
                description: dryRun makes the policy list the jobs that are due in
                  its status, without deleting any.
                type: boolean
              includeUnfinished:
                description: includeUnfinished lets maxAgeSeconds also delete jobs
                  that are still waiting or running, and objects that never finish.
                type: boolean
              kinds:
                description: kinds lists the namespaced kinds to delete, each written
                  as Kind or Kind.group. Whichever version the API server serves is
                  used.
                items:
                  maxLength: 320
                  type: string
                maxItems: 32
                minItems: 1
                type: array
                x-kubernetes-list-type: set
              maxAgeSeconds:
                description: maxAgeSeconds deletes a finished job this long after
                  its creation.
                format: int32
                minimum: 0
                type: integer
              namespaceSelector:
                description: 'namespaceSelector picks the namespaces in which jobs
                  are deleted. Default: all.'
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              schedule:
                description: |-
                  schedule is a cron expression of five fields that says when to delete the jobs that are due. If runs are missed, one run makes
                  up for all of them. If unset, each job is deleted as soon as it is due.
                maxLength: 256
                type: string
              selector:
                description: 'selector picks the jobs by their labels. Default: all.'
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              timeZone:
                description: 'timeZone is the IANA name of the schedule''s time zone.
                  Default: UTC.'
                maxLength: 64
                type: string
              ttlSecondsAfterFailed:
                description: ttlSecondsAfterFailed deletes a failed job this long
                  after its end. For a failed job, it replaces ttlSecondsAfterFinished.
                format: int32
                minimum: 0
                type: integer
              ttlSecondsAfterFinished:
                description: ttlSecondsAfterFinished deletes a job this long after
                  its end.
                format: int32
                minimum: 0
                type: integer
            required:
            - kinds
            type: object
            x-kubernetes-validations:
            - message: set at least one of ttlSecondsAfterFinished, ttlSecondsAfterFailed
                and maxAgeSeconds
              rule: has(self.ttlSecondsAfterFinished) || has(self.ttlSecondsAfterFailed)
                || has(self.maxAgeSeconds)
            - message: includeUnfinished needs maxAgeSeconds
              rule: '!self.?includeUnfinished.orValue(false) || has(self.maxAgeSeconds)'
          status:
            description: status shows the last run and the next.
            properties:
              conditions:
                description: conditions holds Ready, whose reason is Active, Invalid,
                  UnknownKind or SweepFailed.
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
              lastRun:
                description: |-
                  lastRun describes the last pass over the jobs. If there is no schedule, it also includes the jobs that have
                  become due since that pass.
                properties:
                  deleted:
                    description: deleted counts the jobs that were deleted.
                    format: int32
                    type: integer
                  jobs:
                    description: jobs lists the first 25 jobs of each outcome.
                    items:
                      description: SweptJob is one job that was due.
                      properties:
                        kind:
                          description: kind is the job's kind.
                          type: string
                        message:
                          description: message explains the outcome.
                          type: string
                        name:
                          description: name is the job's name.
                          type: string
                        namespace:
                          description: namespace is the job's namespace.
                          type: string
                        outcome:
                          description: outcome is what became of the job.
                          enum:
                          - Deleted
                          - WouldDelete
                          - Spared
                          - Refused
                          type: string
                      required:
                      - kind
                      - message
                      - name
                      - namespace
                      - outcome
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  refused:
                    description: refused counts the jobs that the API server refused
                      to let the manager read or delete.
                    format: int32
                    type: integer
                  spared:
                    description: spared counts the jobs that were old enough, but
                      were protected from deletion.
                    format: int32
                    type: integer
                  startedAt:
                    description: startedAt is when the run began.
                    format: date-time
                    type: string
                  wouldDelete:
                    description: wouldDelete counts the jobs that would have been
                      deleted without dryRun.
                    format: int32
                    type: integer
                required:
                - deleted
                - refused
                - spared
                - startedAt
                type: object
              nextRunAt:
                description: nextRunAt is when the next pass begins.
                format: date-time
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
