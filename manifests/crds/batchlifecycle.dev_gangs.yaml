---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.22.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: gangs.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    categories:
    - batch-lifecycle
    kind: Gang
    listKind: GangList
    plural: gangs
    singular: gang
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.queue
      name: Queue
      type: string
    - jsonPath: .spec.priority
      name: Priority
      type: integer
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.attempts
      name: Attempts
      type: integer
    - jsonPath: .status.failures
      name: Failures
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.outlook.position
      name: Position
      priority: 1
      type: integer
    - jsonPath: .status.outlook.estimatedStart
      name: Estimated start
      priority: 1
      type: string
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          Gang is the record of one job: what it needs, where it runs and what it has
          used. The manager alone writes it. There is no status subresource, so that
          each step of a job's life is a single write.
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
            description: spec is what the job needs.
            properties:
              evictable:
                description: evictable says that the job or its Queue lets it use
                  booked room at the risk of eviction.
                type: boolean
              fingerprint:
                description: fingerprint identifies the inputs that podSets were derived
                  from.
                type: string
              job:
                description: job is the job that this gang records.
                properties:
                  apiVersion:
                    description: apiVersion is the job's API group and version.
                    type: string
                  kind:
                    description: kind is the job's kind.
                    type: string
                  name:
                    description: name is the job's name.
                    type: string
                  uid:
                    description: uid is the job's UID.
                    type: string
                required:
                - apiVersion
                - kind
                - name
                - uid
                type: object
              podSets:
                description: podSets are the gang's members, grouped by pod template.
                items:
                  description: PodSet is a group of identical members.
                  properties:
                    arrival:
                      description: arrival says how the operator creates the members.
                        Unset, they come with the rest of their wave.
                      enum:
                      - Later
                      - OneByOne
                      type: string
                    constraints:
                      description: constraints holds the other parts of a member's
                        pod spec that decide where it can run.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    count:
                      description: |-
                        count is how many members have yet to finish, of those that run at once.
                        Once the gang has ended, it is the most that an attempt had.
                      format: int32
                      minimum: 0
                      type: integer
                    labels:
                      additionalProperties:
                        type: string
                      description: labels are a member's labels, for rules between
                        pods.
                      type: object
                      x-kubernetes-map-type: atomic
                    name:
                      description: name is unique within the gang.
                      type: string
                    requests:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      description: requests is what one member takes from its node,
                        as the API server would admit it.
                      type: object
                    wave:
                      description: 'wave orders binding: a set is bound once every
                        set of an earlier wave is ready.'
                      format: int32
                      type: integer
                  required:
                  - count
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              preemptionPolicy:
                description: preemptionPolicy is that of the PriorityClass that gave
                  the priority.
                type: string
              priority:
                description: priority is the highest priority among the job's pod
                  templates.
                format: int32
                type: integer
              priorityClassName:
                description: priorityClassName names the PriorityClass that gave it.
                type: string
              queue:
                description: queue names the job's Queue.
                type: string
              queuedAt:
                description: queuedAt is the gang's place in line among those of its
                  priority. It is kept across attempts.
                format: date-time
                type: string
              seniority:
                description: seniority is added to the priority for the gang's place
                  in line. It evicts nobody.
                format: int32
                type: integer
              topology:
                description: topology keeps the members close together.
                properties:
                  preferred:
                    description: preferred is a label of which they share one if there
                      is room, and otherwise use few.
                    type: string
                  required:
                    description: required is a label of which all members must share
                      a domain.
                    type: string
                type: object
              unresumable:
                description: unresumable says that the job could not go on after a
                  stop. Only a guarantee that has no other victim evicts it.
                type: boolean
            required:
            - job
            - queue
            - queuedAt
            type: object
          status:
            description: status is where the job is in its life.
            properties:
              activeSeconds:
                description: activeSeconds sums the run time of the attempts that
                  have stopped.
                format: int64
                type: integer
              attempts:
                description: attempts counts the times that the gang was admitted.
                format: int32
                type: integer
              conditions:
                description: conditions holds Finished, and Succeeded or Failed, once
                  the gang has ended.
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
              failedIndexes:
                description: failedIndexes lists an indexed Job's indexes that have
                  failed for good, such as "1,3-5", in up to 1 KiB.
                type: string
              failures:
                description: failures counts what was charged against the backoff
                  limit.
                format: int32
                type: integer
              finishedAt:
                description: finishedAt is when the gang ended.
                format: date-time
                type: string
              history:
                description: history holds the last five attempts, oldest first.
                items:
                  description: Attempt is one run of a gang, from admission to stop.
                  properties:
                    admittedAt:
                      description: admittedAt is when the gang was given its room.
                      format: date-time
                      type: string
                    members:
                      description: members describes up to 8 of its pods as they were
                        when it stopped. The first to fail comes first.
                      items:
                        description: MemberRecord is what outlives one pod of an attempt.
                        properties:
                          container:
                            description: 'container is the one that the exit and the
                              log are of: the first to fail, or else the first.'
                            type: string
                          exitCode:
                            description: exitCode is set if the container had exited.
                            format: int32
                            type: integer
                          failed:
                            description: failed says that it had failed, restarted
                              or been deleted before the attempt was stopped.
                            type: boolean
                          finishedAt:
                            description: finishedAt is when the container exited.
                            format: date-time
                            type: string
                          log:
                            description: log is the end of the container's log, as
                              plain text of up to 60 lines and 4 KiB. The first three
                              members have one.
                            type: string
                          logError:
                            description: logError says why the log is missing or incomplete.
                            type: string
                          node:
                            description: node is where it ran.
                            type: string
                          oomKilled:
                            description: oomKilled says that it was killed for using
                              too much memory.
                            type: boolean
                          pod:
                            description: pod is the pod's name.
                            type: string
                          restarts:
                            description: restarts counts the restarts of the pod's
                              containers.
                            format: int32
                            type: integer
                          startedAt:
                            description: startedAt is when the pod started.
                            format: date-time
                            type: string
                        required:
                        - node
                        - pod
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    message:
                      description: message says the same with numbers.
                      type: string
                    nodes:
                      description: nodes names the first 16 nodes that it was placed
                        on.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    number:
                      description: number counts from 1.
                      format: int32
                      type: integer
                    reason:
                      description: reason is why it stopped.
                      type: string
                    runningAt:
                      description: runningAt is when all its members first ran.
                      format: date-time
                      type: string
                    silentNodes:
                      description: silentNodes names up to 16 nodes from which a pod
                        was force-deleted while they were not ready. Its process may
                        live on there.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    startedAt:
                      description: startedAt is when its first container started.
                        Its run time counts from then.
                      format: date-time
                      type: string
                    stoppedAt:
                      description: stoppedAt is when it was told to stop, or ended
                        by itself.
                      format: date-time
                      type: string
                  required:
                  - admittedAt
                  - number
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastCheckpointAt:
                description: lastCheckpointAt is when the job last said that it had
                  saved its work, in this attempt.
                format: date-time
                type: string
              limits:
                description: limits are the limits in effect, each with its source.
                properties:
                  activeDeadlineSeconds:
                    description: activeDeadlineSeconds bounds the run time, summed
                      over attempts.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  backoffLimit:
                    description: backoffLimit bounds the failures.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  forceDeleteAfterSeconds:
                    description: forceDeleteAfterSeconds is the time from a stop until
                      leftover pods are removed.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  maxActiveDeadlineSeconds:
                    description: maxActiveDeadlineSeconds is the most that the deadline
                      can be extended to.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  maxBackoffLimit:
                    description: maxBackoffLimit is the most that the backoff limit
                      can be raised to.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  maxRetryDelaySeconds:
                    description: maxRetryDelaySeconds caps the wait after later ones.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  maxStartTimeoutSeconds:
                    description: maxStartTimeoutSeconds bounds the time from admission
                      until all members run, whatever the job asks for.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  onPodFailure:
                    description: onPodFailure says what a failed member does to the
                      gang.
                    enum:
                    - Replace
                    - Requeue
                    - Operator
                    type: string
                  recoveryTimeoutSeconds:
                    description: |-
                      recoveryTimeoutSeconds bounds the time that a running gang is short of members.
                      If its source is Default, it bounds only the time without progress.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  retryDelaySeconds:
                    description: retryDelaySeconds is the wait after a first failure.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  startTimeoutSeconds:
                    description: |-
                      startTimeoutSeconds bounds the time from admission until all members run.
                      If its source is Default, it bounds only the time without progress.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                  terminalExitCodes:
                    description: terminalExitCodes fail the job with no retry.
                    items:
                      format: int32
                      type: integer
                    type: array
                    x-kubernetes-list-type: atomic
                  ttlSecondsAfterFinished:
                    description: ttlSecondsAfterFinished is the time from the gang's
                      end until its job is deleted.
                    properties:
                      source:
                        description: source says where it came from.
                        enum:
                        - Job
                        - Annotation
                        - Queue
                        - Default
                        type: string
                      value:
                        description: value is the limit in effect.
                        format: int32
                        type: integer
                    required:
                    - source
                    - value
                    type: object
                required:
                - backoffLimit
                - forceDeleteAfterSeconds
                - maxRetryDelaySeconds
                - onPodFailure
                - recoveryTimeoutSeconds
                - retryDelaySeconds
                - startTimeoutSeconds
                type: object
              memory:
                description: memory is what the manager remembers of the gang, such
                  as whether it is in line and which stop is under way.
                properties:
                  avoidNodes:
                    description: avoidNodes are the last nodes that members failed
                      on.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  brokenSince:
                    description: brokenSince is when the job's operator was seen to
                      have given up on this attempt.
                    format: date-time
                    type: string
                  disruptedAt:
                    description: disruptedAt is when the attempt last outlived the
                      loss of a member that was not its fault.
                    format: date-time
                    type: string
                  idleSince:
                    description: idleSince is since when no member has run, of a job
                      whose pods follow one another.
                    format: date-time
                    type: string
                  inLine:
                    description: inLine says that the gang lacks nothing but room.
                    type: boolean
                  incident:
                    description: incident is the latest failure that was charged,
                      with the members that went down in it.
                    properties:
                      at:
                        description: at is when it was charged.
                        format: date-time
                        type: string
                      members:
                        description: members holds a digest of each pod's name.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - at
                    type: object
                  inherited:
                    description: inherited says that another controller started the
                      job. It is charged, and otherwise left alone.
                    type: boolean
                  operatorBackoff:
                    description: operatorBackoff follows the Job controller's own
                      delay before new pods.
                    properties:
                      failed:
                        description: failed is the count of failed pods that the job's
                          status last showed.
                        format: int32
                        type: integer
                      streak:
                        description: streak counts the failed pods since the last
                          success.
                        format: int32
                        type: integer
                      succeeded:
                        description: succeeded is the count of succeeded pods when
                          the streak began.
                        format: int32
                        type: integer
                      until:
                        description: until is when the controller creates pods again.
                        format: date-time
                        type: string
                    type: object
                  operatorRestarts:
                    description: operatorRestarts is how often the job's operator
                      had restarted the whole job when the manager last looked.
                    format: int32
                    type: integer
                  passed:
                    description: passed holds the blocked gangs whose bookings count
                      on this attempt's end.
                    items:
                      description: Passing is the terms on which a gang runs in a
                        blocked one's booked room.
                      properties:
                        attempts:
                          description: attempts is how many that had had. The terms
                            lapse once it starts.
                          format: int32
                          type: integer
                        deadlineSeconds:
                          description: |-
                            deadlineSeconds is the deadline that the booking counts on. The blocked gang may evict it once it
                            has run for longer. With none, the blocked gang may evict it at any time if it is evictable.
                          format: int32
                          type: integer
                        uid:
                          description: uid is that of the blocked gang's job.
                          type: string
                      required:
                      - uid
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  queuesAbove:
                    description: queuesAbove are the ancestors of the gang's queue,
                      nearest first. They are charged even if that is deleted.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  refundable:
                    description: refundable holds the failures that the loss of a
                      node would still explain.
                    properties:
                      at:
                        description: at is when the last of them was seen.
                        format: date-time
                        type: string
                      attempt:
                        description: attempt is the attempt that they happened in.
                        format: int32
                        type: integer
                      failures:
                        description: failures is how many were charged.
                        format: int32
                        type: integer
                      nodes:
                        description: nodes are the nodes whose loss would explain
                          them.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      reportedBy:
                        description: reportedBy is the node that reported the last
                          of them, and so was alive.
                        type: string
                      restarts:
                        description: restarts is how many of those were container
                          restarts.
                        format: int32
                        type: integer
                    required:
                    - at
                    - attempt
                    - failures
                    type: object
                  rejections:
                    description: rejections are the kubelets' refusals of this attempt's
                      pods.
                    properties:
                      at:
                        description: at is when the last was seen.
                        format: date-time
                        type: string
                      message:
                        description: message quotes it.
                        type: string
                      nodes:
                        description: nodes names the nodes that have refused a pod.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - at
                    - message
                    - nodes
                    type: object
                  replan:
                    description: replan says that a member has failed since the placement
                      was made, so that its replacement prefers another node.
                    type: boolean
                  setbacks:
                    description: setbacks counts the attempts in a row that could
                      not be bound.
                    format: int32
                    type: integer
                  shortSince:
                    description: shortSince is when a running gang began to lack a
                      member.
                    format: date-time
                    type: string
                  silentSince:
                    description: silentSince is since when a member has been on a
                      node that is not ready.
                    format: date-time
                    type: string
                  sizes:
                    additionalProperties:
                      format: int32
                      type: integer
                    description: sizes holds the most members that an attempt has
                      had, by pod set.
                    type: object
                    x-kubernetes-map-type: atomic
                  startFailure:
                    description: startFailure is why the last attempt could not start.
                      The gang evicts nobody while it is set.
                    properties:
                      fingerprint:
                        description: fingerprint identifies the job's pods, and the
                          nodes, quotas and admission rules that the message names.
                        type: string
                      message:
                        description: message quotes the API server, the scheduler
                          or the kubelet.
                        type: string
                      nodes:
                        description: nodes are those that refused a pod. There are
                          none if the API server did.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      overQuota:
                        description: overQuota says that the gang did not fit a ResourceQuota.
                        type: boolean
                    required:
                    - message
                    type: object
                  stop:
                    description: stop is the stop that is under way, or that ended
                      the gang.
                    properties:
                      at:
                        description: at is when it was taken.
                        format: date-time
                        type: string
                      message:
                        description: message says the same with numbers.
                        type: string
                      next:
                        description: next is the phase that follows once the pods
                          are gone.
                        enum:
                        - Queued
                        - Starting
                        - Running
                        - Stopping
                        - Backoff
                        - Paused
                        - Succeeded
                        - Failed
                        type: string
                      reason:
                        description: reason is its cause.
                        type: string
                      spare:
                        description: 'spare says that live pods are kept for now,
                          as cleanPodPolicy: None asks.'
                        type: boolean
                    required:
                    - at
                    - message
                    - next
                    - reason
                    type: object
                  stuckSince:
                    description: stuckSince is since when a member has been in a pull
                      or configuration error.
                    format: date-time
                    type: string
                  succeeded:
                    additionalProperties:
                      type: string
                    description: |-
                      succeeded holds the pod set of each of this attempt's plain pods that has succeeded, by
                      the same digest. A PodGroup has no count of its own, and its pods may be deleted before it ends.
                    type: object
                    x-kubernetes-map-type: atomic
                  tallied:
                    additionalProperties:
                      format: int32
                      type: integer
                    description: |-
                      tallied holds how many failures of each of this attempt's pods have been
                      dealt with, by a digest of the pod's UID.
                    type: object
                    x-kubernetes-map-type: atomic
                  undead:
                    description: undead is the room of force-deleted pods whose processes
                      may still run.
                    properties:
                      placement:
                        description: placement is where the pods ran.
                        properties:
                          nodes:
                            description: nodes names each node once.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          pending:
                            description: pending says that the gang has its quota
                              and its pods, and waits for an autoscaler to add nodes.
                            type: boolean
                          podSets:
                            description: podSets lists the members in the order in
                              which they are bound.
                            items:
                              description: PodSetPlacement places members of one pod
                                set.
                              properties:
                                name:
                                  description: name is the pod set's.
                                  type: string
                                nodeIndexes:
                                  description: nodeIndexes holds, for each member,
                                    an index into the placement's nodes.
                                  items:
                                    format: int32
                                    type: integer
                                  type: array
                                  x-kubernetes-list-type: atomic
                              required:
                              - name
                              - nodeIndexes
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          revision:
                            description: revision grows each time that an attempt
                              is planned again.
                            format: int32
                            type: integer
                        type: object
                      until:
                        description: until is when the longest of those grace periods
                          ends.
                        format: date-time
                        type: string
                    required:
                    - placement
                    - until
                    type: object
                  unreadySince:
                    description: unreadySince is when a waiting gang began to wait
                      for its operator or for old pods.
                    format: date-time
                    type: string
                type: object
              message:
                description: message says the same with numbers.
                type: string
              notBefore:
                description: notBefore is the end of the gang's retry delay.
                format: date-time
                type: string
              outlook:
                description: outlook says where a waiting gang stands.
                properties:
                  booking:
                    description: booking is the room that the first blocked gang is
                      to get. Others use it only where they don't delay that.
                    properties:
                      nodes:
                        description: nodes names each node once.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      pending:
                        description: pending says that the gang has its quota and
                          its pods, and waits for an autoscaler to add nodes.
                        type: boolean
                      podSets:
                        description: podSets lists the members in the order in which
                          they are bound.
                        items:
                          description: PodSetPlacement places members of one pod set.
                          properties:
                            name:
                              description: name is the pod set's.
                              type: string
                            nodeIndexes:
                              description: nodeIndexes holds, for each member, an
                                index into the placement's nodes.
                              items:
                                format: int32
                                type: integer
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - name
                          - nodeIndexes
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      revision:
                        description: revision grows each time that an attempt is planned
                          again.
                        format: int32
                        type: integer
                    type: object
                  estimatedStart:
                    description: estimatedStart supposes that running gangs, and those
                      ahead, run until their deadlines. It is unset where that tells
                      nothing.
                    format: date-time
                    type: string
                  hold:
                    description: hold is the latest time for which the gang's booking
                      has kept nodes idle.
                    properties:
                      lentAt:
                        description: lentAt is when the first of them was lent out.
                        format: date-time
                        type: string
                      number:
                        description: number counts from 1. Each hold lasts twice as
                          long as the one before.
                        format: int32
                        type: integer
                      until:
                        description: until is when the idle nodes may be lent out.
                        format: date-time
                        type: string
                    required:
                    - number
                    - until
                    type: object
                  position:
                    description: position counts from 1 in the gang's own queue.
                    format: int32
                    type: integer
                type: object
              phase:
                description: phase is where the gang is in its life.
                enum:
                - Queued
                - Starting
                - Running
                - Stopping
                - Backoff
                - Paused
                - Succeeded
                - Failed
                type: string
              placement:
                description: placement is the room that the gang holds.
                properties:
                  nodes:
                    description: nodes names each node once.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  pending:
                    description: pending says that the gang has its quota and its
                      pods, and waits for an autoscaler to add nodes.
                    type: boolean
                  podSets:
                    description: podSets lists the members in the order in which they
                      are bound.
                    items:
                      description: PodSetPlacement places members of one pod set.
                      properties:
                        name:
                          description: name is the pod set's.
                          type: string
                        nodeIndexes:
                          description: nodeIndexes holds, for each member, an index
                            into the placement's nodes.
                          items:
                            format: int32
                            type: integer
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - name
                      - nodeIndexes
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  revision:
                    description: revision grows each time that an attempt is planned
                      again.
                    format: int32
                    type: integer
                type: object
              preemptions:
                description: preemptions counts the times that the gang was a victim.
                format: int32
                type: integer
              reason:
                description: reason says in one word why it is there.
                type: string
              reservation:
                description: reservation is the room that is held for the gang while
                  its victims stop.
                properties:
                  nodes:
                    description: nodes names each node once.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  pending:
                    description: pending says that the gang has its quota and its
                      pods, and waits for an autoscaler to add nodes.
                    type: boolean
                  podSets:
                    description: podSets lists the members in the order in which they
                      are bound.
                    items:
                      description: PodSetPlacement places members of one pod set.
                      properties:
                        name:
                          description: name is the pod set's.
                          type: string
                        nodeIndexes:
                          description: nodeIndexes holds, for each member, an index
                            into the placement's nodes.
                          items:
                            format: int32
                            type: integer
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - name
                      - nodeIndexes
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  revision:
                    description: revision grows each time that an attempt is planned
                      again.
                    format: int32
                    type: integer
                type: object
              restarts:
                description: restarts counts the failures that were container restarts
                  under Replace.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.job.name
    - jsonPath: .spec.queue
    - jsonPath: .status.phase
    served: true
    storage: true
    subresources: {}
