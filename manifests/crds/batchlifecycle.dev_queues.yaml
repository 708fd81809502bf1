---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.22.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: queues.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    categories:
    - batch-lifecycle
    kind: Queue
    listKind: QueueList
    plural: queues
    shortNames:
    - blq
    singular: queue
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.parent
      name: Parent
      type: string
    - jsonPath: .status.conditions[?(@.type=="Admitting")].reason
      name: State
      type: string
    - jsonPath: .status.admitted
      name: Admitted
      type: integer
    - jsonPath: .status.waiting
      name: Waiting
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.usage
      name: Usage
      priority: 1
      type: string
    - jsonPath: .spec.guaranteed
      name: Guaranteed
      priority: 1
      type: string
    - jsonPath: .spec.limit
      name: Limit
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: Queue admits jobs as whole gangs, and sets the limits that they
          run under.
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
            description: spec is the queue's policy. Every field is optional.
            properties:
              acceptsJobs:
                description: 'acceptsJobs is false for a queue that only groups other
                  queues. Jobs that name it wait. It is not inherited. Default: true.'
                type: boolean
              backfill:
                description: backfill says how jobs may use the nodes and quota that
                  are booked for a blocked gang.
                properties:
                  evictable:
                    description: |-
                      evictable lets the queue's jobs use nodes that are booked for a blocked gang, at the risk of being evicted by that gang. It
                      applies to a job that has no deadline. It also applies to a job that has a deadline, if the booking has no known start time. A
                      job's batchlifecycle.dev/evictable annotation overrides this field. Default: false.
                    type: boolean
                  maxIdleSeconds:
                    description: |-
                      maxIdleSeconds is how long a booking first keeps its nodes idle as they come free. This period is called a hold. When a hold
                      ends, the idle nodes are lent to other gangs, and the next hold is twice as long. A booking lends nothing while its start time
                      is known and within maxIdleSeconds. Default: 3600.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
              budget:
                description: 'budget caps what this queue and the queues below it
                  use in a period. Default: no budget.'
                properties:
                  period:
                    description: period is Day, Week or Month. A period begins at
                      midnight UTC, and a week on Monday.
                    enum:
                    - Day
                    - Week
                    - Month
                    type: string
                  resourceHours:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                    description: resourceHours is the most that may be used of each
                      resource, as requests multiplied by hours.
                    maxProperties: 64
                    minProperties: 1
                    type: object
                    x-kubernetes-validations:
                    - message: name each resource as a pod requests it, such as cpu,
                        memory or nvidia.com/gpu
                      rule: self.all(name, name in ['cpu', 'memory', 'ephemeral-storage',
                        'pods'] || name.startsWith('hugepages-') || (name.contains('/')
                        && !name.startsWith('requests.') && !name.startsWith('limits.')))
                required:
                - period
                - resourceHours
                type: object
              capacity:
                description: |-
                  capacity says whether an autoscaler adds nodes for the queue. Existing admits a gang only onto nodes that exist. Autoscaled
                  also creates the pods of a gang that is within quota but fits nowhere, so that an autoscaler sees them. Default: Existing.
                enum:
                - Existing
                - Autoscaled
                type: string
              flavors:
                description: |-
                  flavors lists the types of hardware that the queue's gangs may use, in order of preference, each with a guarantee and a limit. A
                  child that lists none inherits the order. Default: hardware is not told apart.
                items:
                  description: FlavorQuota is a queue's guarantee and limit on one
                    flavor.
                  properties:
                    guaranteed:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                        x-kubernetes-int-or-string: true
                      description: guaranteed is the resources of this flavor that
                        the queue, together with the queues below it, can always reclaim
                        from borrowers.
                      maxProperties: 16
                      type: object
                      x-kubernetes-validations:
                      - message: name each resource as a pod requests it, such as
                          cpu, memory or nvidia.com/gpu
                        rule: self.all(name, name in ['cpu', 'memory', 'ephemeral-storage',
                          'pods'] || name.startsWith('hugepages-') || (name.contains('/')
                          && !name.startsWith('requests.') && !name.startsWith('limits.')))
                    limit:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                        x-kubernetes-int-or-string: true
                      description: limit caps what the queue, together with the queues
                        below it, uses of this flavor. The queue's own limit applies
                        too.
                      maxProperties: 16
                      type: object
                      x-kubernetes-validations:
                      - message: name each resource as a pod requests it, such as
                          cpu, memory or nvidia.com/gpu
                        rule: self.all(name, name in ['cpu', 'memory', 'ephemeral-storage',
                          'pods'] || name.startsWith('hugepages-') || (name.contains('/')
                          && !name.startsWith('requests.') && !name.startsWith('limits.')))
                    name:
                      description: name names a Flavor.
                      maxLength: 63
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              guaranteed:
                additionalProperties:
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                  x-kubernetes-int-or-string: true
                description: |-
                  guaranteed is the resources that the queue, together with the queues below it, can always reclaim from borrowers. A borrower
                  is a queue that uses more than its own guarantee.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: name each resource as a pod requests it, such as cpu, memory
                    or nvidia.com/gpu
                  rule: self.all(name, name in ['cpu', 'memory', 'ephemeral-storage',
                    'pods'] || name.startsWith('hugepages-') || (name.contains('/')
                    && !name.startsWith('requests.') && !name.startsWith('limits.')))
              lifecycle:
                description: lifecycle sets the limits and timeouts of the queue's
                  jobs.
                properties:
                  activeDeadlineSeconds:
                    description: |-
                      activeDeadlineSeconds is the deadline for a job that sets none: the longest that the job may run, summed
                      over its attempts. Default: no deadline.
                    format: int32
                    minimum: 0
                    type: integer
                  backoffLimit:
                    description: 'backoffLimit is the number of retries for a job
                      that sets no backoff limit. Default: 6.'
                    format: int32
                    minimum: 0
                    type: integer
                  forceDeleteAfterSeconds:
                    description: |-
                      forceDeleteAfterSeconds is the time from a stop until leftover pods are killed and removed. It also caps the termination grace
                      period of new pods. Default: 600.
                    format: int32
                    minimum: 0
                    type: integer
                  maxActiveDeadlineSeconds:
                    description: 'maxActiveDeadlineSeconds caps every job''s deadline.
                      Default: no cap.'
                    format: int32
                    minimum: 0
                    type: integer
                  maxBackoffLimit:
                    description: 'maxBackoffLimit caps every job''s retries. Default:
                      no cap.'
                    format: int32
                    minimum: 0
                    type: integer
                  maxRetryDelaySeconds:
                    description: 'maxRetryDelaySeconds is the longest delay before
                      a retry. Default: 600.'
                    format: int32
                    minimum: 0
                    type: integer
                  maxStartTimeoutSeconds:
                    description: 'maxStartTimeoutSeconds caps the time that any job''s
                      start may take. Default: no cap.'
                    format: int32
                    minimum: 1
                    type: integer
                  progressTimeoutSeconds:
                    description: |-
                      progressTimeoutSeconds is how long a running job may go with no line of log and no checkpoint before it has hung. It does not
                      apply to single pods or to work that never ends by itself. 0 means for ever. Default: for ever.
                    format: int32
                    minimum: 0
                    type: integer
                  recoveryTimeoutSeconds:
                    description: |-
                      recoveryTimeoutSeconds is how long a running gang may be short of members, or have a member on a node that is not ready.
                      Default: a replacement pod may take any time while it makes progress.
                    format: int32
                    minimum: 0
                    type: integer
                  retryDelaySeconds:
                    description: |-
                      retryDelaySeconds is the delay before a retry after a job's first failure. The delay doubles with each further failure, plus
                      up to 10% of jitter. Default: 10.
                    format: int32
                    minimum: 0
                    type: integer
                  startTimeoutSeconds:
                    description: |-
                      startTimeoutSeconds is how long a gang may take from admission until all
                      its members run. Default: a start may take any time while it makes progress.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
              limit:
                additionalProperties:
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                  x-kubernetes-int-or-string: true
                description: |-
                  limit caps the total requests of the admitted gangs in this queue and in the queues below it. The resource "pods" caps the
                  number of their members. A resource that is not listed is limited only by the nodes. Lowering a limit evicts nothing.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: name each resource as a pod requests it, such as cpu, memory
                    or nvidia.com/gpu
                  rule: self.all(name, name in ['cpu', 'memory', 'ephemeral-storage',
                    'pods'] || name.startsWith('hugepages-') || (name.contains('/')
                    && !name.startsWith('requests.') && !name.startsWith('limits.')))
              limitPerUser:
                additionalProperties:
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                  x-kubernetes-int-or-string: true
                description: limitPerUser is a limit like the queue's own, for each
                  submitter. The resource "gangs" caps the number of admitted gangs.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: name each resource as a pod requests it, such as cpu, memory
                    or nvidia.com/gpu, or name pods or gangs
                  rule: self.all(name, name in ['cpu', 'memory', 'ephemeral-storage',
                    'pods', 'gangs'] || name.startsWith('hugepages-') || (name.contains('/')
                    && !name.startsWith('requests.') && !name.startsWith('limits.')))
              maxPriority:
                description: |-
                  maxPriority caps the priority of the queue's jobs. A job with a higher priority is treated as having this
                  priority. Default: no cap.
                format: int32
                type: integer
              namespaceSelector:
                description: 'namespaceSelector picks the namespaces whose jobs may
                  be admitted. Default: all.'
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
              nodeSelector:
                description: 'nodeSelector picks the nodes that the queue''s gangs
                  are placed on. Each member gets the selector. Default: all.'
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
              parent:
                description: |-
                  parent names the Queue above this Queue. A child inherits each field that it leaves unset, except acceptsJobs, guaranteed and
                  weight. The selectors, submitters, limits, budgets and pauses of its ancestors also apply to the child.
                maxLength: 63
                type: string
              paused:
                description: paused keeps the queue from admitting gangs. Running
                  gangs continue.
                type: boolean
              preemption:
                description: preemption says which gangs the queue's gangs may evict,
                  and how long its own gangs are protected from eviction.
                properties:
                  dryRun:
                    description: 'dryRun makes the queue''s waiting gangs report which
                      gangs they would evict, without evicting any. Default: false.'
                    type: boolean
                  minRuntimeSeconds:
                    description: |-
                      minRuntimeSeconds protects this queue's gangs for this long after each admission, from eviction for priority or for another
                      queue's guarantee. Default: 60.
                    format: int32
                    minimum: 0
                    type: integer
                  reclaim:
                    description: 'reclaim says which gangs of borrowing queues a waiting
                      gang may evict to get its own queue''s guarantee. Default: Any.'
                    enum:
                    - Any
                    - LowerPriority
                    - Never
                    type: string
                  withinQueue:
                    description: 'withinQueue says which gangs of its own queue a
                      waiting gang may evict. Default: LowerPriority.'
                    enum:
                    - LowerPriority
                    - Never
                    type: string
                type: object
              submitters:
                description: 'submitters lists who may submit jobs to this queue and
                  to the queues below it. Default: anyone.'
                properties:
                  groups:
                    description: groups holds group names.
                    items:
                      type: string
                    maxItems: 1000
                    type: array
                    x-kubernetes-list-type: atomic
                  users:
                    description: users holds user names. A ServiceAccount is written
                      as system:serviceaccount:NAMESPACE:NAME.
                    items:
                      type: string
                    maxItems: 10000
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              tolerations:
                description: tolerations are added to each member, with those of the
                  queue's ancestors.
                items:
                  description: |-
                    The pod this Toleration is attached to tolerates any taint that matches
                    the triple <key,value,effect> using the matching operator <operator>.
                  properties:
                    effect:
                      description: |-
                        Effect indicates the taint effect to match. Empty means match all taint effects.
                        When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                      type: string
                    key:
                      description: |-
                        Key is the taint key that the toleration applies to. Empty means match all taint keys.
                        If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                      type: string
                    operator:
                      description: |-
                        Operator represents a key's relationship to the value.
                        Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                        Exists is equivalent to wildcard for value, so that a pod can
                        tolerate all taints of a particular category.
                        Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                      type: string
                    tolerationSeconds:
                      description: |-
                        TolerationSeconds represents the period of time the toleration (which must be
                        of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                        it is not set, which means tolerate the taint forever (do not evict). Zero and
                        negative values will be treated as 0 (evict immediately) by the system.
                      format: int64
                      type: integer
                    value:
                      description: |-
                        Value is the taint value the toleration matches to.
                        If the operator is Exists, the value should be empty, otherwise just a regular string.
                      type: string
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              usageHalfLifeSeconds:
                description: |-
                  usageHalfLifeSeconds is the time after which past use counts half against the shares of the queue's children and users. With 0,
                  past use does not count. Default: 604800, a week.
                format: int32
                minimum: 0
                type: integer
              weight:
                description: 'weight is the queue''s share of idle resources, relative
                  to the weights of its siblings. Default: 1.'
                format: int32
                minimum: 1
                type: integer
            type: object
          status:
            description: status shows the policy in effect and what the queue's gangs
              use.
            properties:
              admitted:
                description: admitted counts the gangs that hold nodes or quota.
                format: int32
                type: integer
              backfill:
                description: backfill is the policy in effect, with defaults filled
                  in.
                properties:
                  evictable:
                    description: |-
                      evictable lets the queue's jobs use nodes that are booked for a blocked gang, at the risk of being evicted by that gang. It
                      applies to a job that has no deadline. It also applies to a job that has a deadline, if the booking has no known start time. A
                      job's batchlifecycle.dev/evictable annotation overrides this field. Default: false.
                    type: boolean
                  maxIdleSeconds:
                    description: |-
                      maxIdleSeconds is how long a booking first keeps its nodes idle as they come free. This period is called a hold. When a hold
                      ends, the idle nodes are lent to other gangs, and the next hold is twice as long. A booking lends nothing while its start time
                      is known and within maxIdleSeconds. Default: 3600.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
              budget:
                description: budget shows how much of the queue's own budget is spent.
                properties:
                  periodEnds:
                    description: periodEnds is when the budget is whole again.
                    format: date-time
                    type: string
                  spentPercent:
                    description: spentPercent is the part that is spent of the budget's
                      scarcest resource. Running gangs can take it past 100.
                    format: int32
                    type: integer
                required:
                - periodEnds
                - spentPercent
                type: object
              capacity:
                description: capacity is the capacity setting in effect, which may
                  be inherited.
                enum:
                - Existing
                - Autoscaled
                type: string
              conditions:
                description: |-
                  conditions holds Admitting, whose reason is Open, Paused, BudgetSpent or Invalid. It also holds Overpromised while this queue, or its
                  parent, guarantees its children more than it has, and FlavorUnusable while one of its flavors is missing or invalid.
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
              flavors:
                description: flavors divides the usage by flavor. It lists the queue's
                  flavors in their order, and then any other flavor that is in use.
                items:
                  description: FlavorUsage is what a queue uses of one flavor.
                  properties:
                    name:
                      description: name names a Flavor.
                      type: string
                    usage:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                        x-kubernetes-int-or-string: true
                      description: usage is the part of the queue's usage that is
                        charged to this flavor.
                      type: object
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              lifecycle:
                description: lifecycle is the policy in effect, with defaults filled
                  in.
                properties:
                  activeDeadlineSeconds:
                    description: |-
                      activeDeadlineSeconds is the deadline for a job that sets none: the longest that the job may run, summed
                      over its attempts. Default: no deadline.
                    format: int32
                    minimum: 0
                    type: integer
                  backoffLimit:
                    description: 'backoffLimit is the number of retries for a job
                      that sets no backoff limit. Default: 6.'
                    format: int32
                    minimum: 0
                    type: integer
                  forceDeleteAfterSeconds:
                    description: |-
                      forceDeleteAfterSeconds is the time from a stop until leftover pods are killed and removed. It also caps the termination grace
                      period of new pods. Default: 600.
                    format: int32
                    minimum: 0
                    type: integer
                  maxActiveDeadlineSeconds:
                    description: 'maxActiveDeadlineSeconds caps every job''s deadline.
                      Default: no cap.'
                    format: int32
                    minimum: 0
                    type: integer
                  maxBackoffLimit:
                    description: 'maxBackoffLimit caps every job''s retries. Default:
                      no cap.'
                    format: int32
                    minimum: 0
                    type: integer
                  maxRetryDelaySeconds:
                    description: 'maxRetryDelaySeconds is the longest delay before
                      a retry. Default: 600.'
                    format: int32
                    minimum: 0
                    type: integer
                  maxStartTimeoutSeconds:
                    description: 'maxStartTimeoutSeconds caps the time that any job''s
                      start may take. Default: no cap.'
                    format: int32
                    minimum: 1
                    type: integer
                  progressTimeoutSeconds:
                    description: |-
                      progressTimeoutSeconds is how long a running job may go with no line of log and no checkpoint before it has hung. It does not
                      apply to single pods or to work that never ends by itself. 0 means for ever. Default: for ever.
                    format: int32
                    minimum: 0
                    type: integer
                  recoveryTimeoutSeconds:
                    description: |-
                      recoveryTimeoutSeconds is how long a running gang may be short of members, or have a member on a node that is not ready.
                      Default: a replacement pod may take any time while it makes progress.
                    format: int32
                    minimum: 0
                    type: integer
                  retryDelaySeconds:
                    description: |-
                      retryDelaySeconds is the delay before a retry after a job's first failure. The delay doubles with each further failure, plus
                      up to 10% of jitter. Default: 10.
                    format: int32
                    minimum: 0
                    type: integer
                  startTimeoutSeconds:
                    description: |-
                      startTimeoutSeconds is how long a gang may take from admission until all
                      its members run. Default: a start may take any time while it makes progress.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
              maxPriority:
                description: maxPriority is the priority cap in effect, which may
                  be inherited.
                format: int32
                type: integer
              preemption:
                description: preemption is the policy in effect, with defaults filled
                  in.
                properties:
                  dryRun:
                    description: 'dryRun makes the queue''s waiting gangs report which
                      gangs they would evict, without evicting any. Default: false.'
                    type: boolean
                  minRuntimeSeconds:
                    description: |-
                      minRuntimeSeconds protects this queue's gangs for this long after each admission, from eviction for priority or for another
                      queue's guarantee. Default: 60.
                    format: int32
                    minimum: 0
                    type: integer
                  reclaim:
                    description: 'reclaim says which gangs of borrowing queues a waiting
                      gang may evict to get its own queue''s guarantee. Default: Any.'
                    enum:
                    - Any
                    - LowerPriority
                    - Never
                    type: string
                  withinQueue:
                    description: 'withinQueue says which gangs of its own queue a
                      waiting gang may evict. Default: LowerPriority.'
                    enum:
                    - LowerPriority
                    - Never
                    type: string
                type: object
              usage:
                additionalProperties:
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^(\+|-)?([0-9]{1,32}(\.[0-9]{0,30})?|\.[0-9]{1,30})([KMGTPE]i|[numkMGTPE]|[eE](\+|-)?[0-9]{1,2})?$
                  x-kubernetes-int-or-string: true
                description: |-
                  usage is the resources that count against the limit. It sums the requests of the gangs that hold nodes or quota, and of the
                  gangs that have a reservation while their victims stop.
                type: object
              usageHalfLifeSeconds:
                description: usageHalfLifeSeconds is the half-life in effect, which
                  may be inherited.
                format: int32
                type: integer
              waiting:
                description: waiting counts the gangs that are queued, backing off
                  or paused.
                format: int32
                type: integer
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'a Queue''s name must fit in a label: at most 63 characters'
          rule: size(self.metadata.name) <= 63
    served: true
    storage: true
    subresources:
      status: {}
