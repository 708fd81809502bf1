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
    - jsonPath: .spec.submitter
      name: Submitter
      priority: 1
      type: string
    - jsonPath: .status.outlook.position
      name: Position
      priority: 1
      type: integer
    - jsonPath: .status.outlook.likelyStart
      name: Likely start
      priority: 1
      type: string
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
          Gang is the record of one job: what the job needs, where it runs and what it has used. Only the manager writes a Gang. There is no
          status subresource, so that each step of a job's life is a single write.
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
                description: |-
                  evictable is true if the gang may use nodes that are booked for a blocked gang, at the risk of being evicted by that gang. The
                  job's evictable annotation or the Queue's backfill.evictable sets it.
                type: boolean
              fingerprint:
                description: fingerprint identifies the inputs that podSets were derived
                  from.
                type: string
              flavors:
                description: flavors names the only flavors that the job may use,
                  in its order of preference. If unset, the Queue's flavors apply.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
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
                      description: |-
                        arrival says how the job's operator creates the members. Later means together, after other pod sets have
                        made progress. OneByOne means that each member may wait for the previous member to run. If unset, the
                        members are created with the rest of their wave.
                      enum:
                      - Later
                      - OneByOne
                      type: string
                    chargedAs:
                      additionalProperties:
                        description: ResourceName is the name identifying various
                          resources in a ResourceList.
                        type: string
                      description: |-
                        chargedAs maps a requested resource to the name under which a Queue counts it, where the two differ. That is so for a request
                        for deviceclass.resource.kubernetes.io/CLASS, if the class has an extendedResourceName.
                      type: object
                      x-kubernetes-map-type: atomic
                    claims:
                      description: claims are the devices that a member claims through
                        dynamic resource allocation (DRA).
                      items:
                        description: DeviceClaim is one entry of a member's spec.resourceClaims.
                        properties:
                          charge:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: charge is what the claim counts as in a Queue.
                              A shared claim is charged once for the whole gang.
                            type: object
                          devices:
                            description: devices holds the claim's requests and constraints.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          name:
                            description: name names the ResourceClaimTemplate or,
                              if shared is true, the ResourceClaim.
                            type: string
                          shared:
                            description: shared is true if the members use one ResourceClaim
                              together. Otherwise each member gets a claim of its
                              own.
                            type: boolean
                        required:
                        - name
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    constraints:
                      description: constraints holds the other parts of a member's
                        pod spec that decide where it can run.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    count:
                      description: |-
                        count is the number of members that run at the same time and have yet to finish. After the gang has ended, it is the most
                        members that the set had in any attempt.
                      format: int32
                      minimum: 0
                      type: integer
                    elastic:
                      description: |-
                        elastic is set if the job can run with fewer or more of these members. The count is then the minimum while the gang waits, and
                        the number that has room while it runs. A gang has at most one such pod set.
                      properties:
                        max:
                          description: max is the most members that the set has work
                            for.
                          format: int32
                          type: integer
                        min:
                          description: min is the fewest members that the set can
                            run with.
                          format: int32
                          type: integer
                        ranked:
                          description: ranked is true if the members work together,
                            and the first of them coordinates the others. The set
                            never shrinks by that member.
                          type: boolean
                      required:
                      - max
                      - min
                      type: object
                    exclusive:
                      description: exclusive is set for a JobSet's replicated job
                        that asks for exclusive placement.
                      properties:
                        key:
                          description: key is the key of the node label whose values
                            are the domains.
                          type: string
                        pods:
                          description: pods is the number of members in each domain.
                          format: int32
                          type: integer
                      required:
                      - key
                      - pods
                      type: object
                    labels:
                      additionalProperties:
                        type: string
                      description: labels are a member's labels. Rules between pods,
                        such as pod affinity, match against them.
                      type: object
                      x-kubernetes-map-type: atomic
                    name:
                      description: name is the pod set's name, which is unique within
                        the gang.
                      type: string
                    quota:
                      description: |-
                        quota is set if the members must fit in the namespace's ResourceQuotas before the gang is admitted. It is unset if the pods exist
                        already, or are created only after other pods have finished.
                      properties:
                        limits:
                          additionalProperties:
                            anyOf:
                            - type: integer
                            - type: string
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          description: limits are the member's resource limits, for
                            the resources of which a ResourceQuota can cap the limits.
                          type: object
                        priorityClassName:
                          description: priorityClassName names the member's PriorityClass.
                          type: string
                        terminating:
                          description: terminating is true if the member's pod has
                            its own activeDeadlineSeconds.
                          type: boolean
                      type: object
                    requests:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      description: requests is the resources that one member requests,
                        as the API server would admit the pod.
                      type: object
                    wave:
                      description: wave sets the order of binding. A pod set is bound
                        once every pod set with a lower wave is ready.
                      format: int32
                      type: integer
                  required:
                  - count
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              preemptionPolicy:
                description: preemptionPolicy is the preemption policy of the PriorityClass
                  that the priority came from.
                type: string
              priority:
                description: priority is the highest priority among the job's pod
                  templates.
                format: int32
                type: integer
              priorityClassName:
                description: priorityClassName names the PriorityClass that the priority
                  came from.
                type: string
              queue:
                description: queue names the job's Queue.
                type: string
              queuedAt:
                description: 'queuedAt orders the gang among its submitter''s waiting
                  gangs of the same priority: the oldest goes first. It is kept across
                  attempts.'
                format: date-time
                type: string
              seniority:
                description: seniority is added to the priority when the waiting gangs
                  are ordered. It does not count toward preemption.
                format: int32
                type: integer
              submitter:
                description: submitter names the user who submitted the job. It is
                  unset if that is not known.
                type: string
              surge:
                description: surge is set for a new pod of a Deployment while an old
                  pod still runs.
                properties:
                  replaces:
                    description: replaces names the old pod's Gang.
                    type: string
                  seconds:
                    description: seconds is how long the two pods together may exceed
                      a Queue's limit. The new pod is then evicted.
                    format: int32
                    type: integer
                required:
                - replaces
                - seconds
                type: object
              terminationGracePeriodSeconds:
                description: terminationGracePeriodSeconds is the longest grace period
                  that the job's pods ask for.
                format: int64
                type: integer
              topology:
                description: topology asks for the members to run close together,
                  for example in one rack.
                properties:
                  preferred:
                    description: |-
                      preferred is the key of a node label. The members run on nodes that have the same value for this label if there is room.
                      Otherwise they are spread over few values.
                    type: string
                  required:
                    description: required is the key of a node label. All members
                      must run on nodes that have the same value for this label.
                    type: string
                type: object
              unresumable:
                description: |-
                  unresumable is true if the job could not continue after a stop. Such a gang is never evicted for its priority. It is evicted
                  to reclaim a guarantee, or after an extended deadline, only if no other victim will do.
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
              dependencies:
                description: dependencies are the jobs that must end before this gang
                  joins the line.
                items:
                  description: Dependency is one entry of a job's annotation after
                    or after-any, with what is known of the job that it names.
                  properties:
                    anyEnd:
                      description: anyEnd is true if any end of the other job will
                        do. Otherwise that job must succeed.
                      type: boolean
                    job:
                      description: job is the job that was found under the name. It
                        is kept after that job is deleted.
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
                    name:
                      description: name is the entry as it is written, such as prep
                        or mpijob/train.
                      type: string
                    outcome:
                      description: outcome is Succeeded or Failed once the other job
                        has ended.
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
                      description: reason is the reason with which the other job has
                        ended.
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              failedIndexes:
                description: |-
                  failedIndexes lists the indexes of an indexed Job that have failed and will not be retried, such as "1,3-5".
                  It is cut off at 1 KiB.
                type: string
              failures:
                description: failures counts the failures that were charged against
                  the backoff limit.
                format: int32
                type: integer
              finishedAt:
                description: finishedAt is when the gang ended.
                format: date-time
                type: string
              flavors:
                additionalProperties:
                  type: string
                description: |-
                  flavors maps the name of a pod set to the flavor that it has in the placement, the reservation or the kept room. A pod set that
                  is not listed has no flavor.
                type: object
                x-kubernetes-map-type: atomic
              goodput:
                description: goodput says how much of the gang's time was spent on
                  starting, and how much was lost.
                properties:
                  faultSeconds:
                    description: faultSeconds is the running time that was lost to
                      crashes, hangs, drains and lost nodes.
                    format: int64
                    type: integer
                  preemptionSeconds:
                    description: 'preemptionSeconds is the running time that was lost
                      to preemptions and NodeReservations: the time since the last
                      checkpoint.'
                    format: int64
                    type: integer
                  runningSeconds:
                    description: runningSeconds sums the rest of those attempts.
                    format: int64
                    type: integer
                  startupSeconds:
                    description: startupSeconds sums the time from admission until
                      all members ran, over the attempts that have stopped.
                    format: int64
                    type: integer
                type: object
              history:
                description: history holds the first attempt and the last four, oldest
                  first.
                items:
                  description: Attempt is one run of a gang, from admission to stop.
                  properties:
                    admittedAt:
                      description: admittedAt is when the gang was admitted for this
                        attempt.
                      format: date-time
                      type: string
                    members:
                      description: |-
                        members describes up to 8 of the attempt's pods, as they were when they failed or when the attempt stopped.
                        The first pod to fail is listed first.
                      items:
                        description: MemberRecord describes one pod of an attempt.
                          The record remains after the pod is deleted.
                        properties:
                          container:
                            description: |-
                              container names the container that exitCode and log describe. It is the first container to fail or, if none
                              failed, the first main container that ran.
                            type: string
                          exitCode:
                            description: exitCode is the container's exit code. It
                              is unset if the container had not exited.
                            format: int32
                            type: integer
                          failed:
                            description: failed is true if the pod had failed, restarted
                              or been deleted before the attempt was stopped.
                            type: boolean
                          finishedAt:
                            description: finishedAt is when the container exited.
                            format: date-time
                            type: string
                          log:
                            description: |-
                              log is the end of the container's log, as plain text of up to 60 lines and 4 KiB. At most five
                              members in an attempt's record have a log.
                            type: string
                          logError:
                            description: logError says why the log is missing or incomplete.
                            type: string
                          node:
                            description: node names the node that the pod ran on.
                            type: string
                          oomKilled:
                            description: oomKilled is true if the container was killed
                              for using too much memory.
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
                      description: message explains in detail why the attempt stopped.
                      type: string
                    nodes:
                      description: nodes names the first 16 nodes that the attempt
                        was placed on.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    number:
                      description: number is the attempt's number. The first attempt
                        is 1.
                      format: int32
                      type: integer
                    reason:
                      description: reason says in one word why the attempt stopped.
                      type: string
                    runningAt:
                      description: runningAt is when all the gang's members were first
                        running.
                      format: date-time
                      type: string
                    silentNodes:
                      description: |-
                        silentNodes names up to 16 nodes that were not ready when a pod was force-deleted from them. The pod's
                        processes may still be running on such a node.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    startedAt:
                      description: startedAt is when the attempt's first container
                        started. The attempt's run time counts from this time.
                      format: date-time
                      type: string
                    stoppedAt:
                      description: stoppedAt is when the attempt was told to stop,
                        or ended by itself.
                      format: date-time
                      type: string
                    unrecordedFailures:
                      description: unrecordedFailures counts the pod failures that
                        the attempt outlived, and that members has no room for.
                      format: int32
                      type: integer
                  required:
                  - admittedAt
                  - number
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              keptRoom:
                description: keptRoom is the room that the gang keeps after a failure,
                  for its next attempt.
                properties:
                  failedNode:
                    description: failedNode names the node on which the first member
                      failed. It is used again only if no other node has room.
                    type: string
                  placement:
                    description: placement is the part of the last attempt's placement
                      that is on nodes which still take pods.
                    properties:
                      nodes:
                        description: nodes names each node of the placement once.
                          The nodeIndexes of the pod sets refer to this list.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      pending:
                        description: pending is true if the gang has its quota and
                          its pods, but waits for an autoscaler to add nodes.
                        type: boolean
                      podSets:
                        description: podSets lists the members in the order in which
                          they are bound.
                        items:
                          description: PodSetPlacement places members of one pod set.
                          properties:
                            name:
                              description: name is the name of the pod set.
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
                  until:
                    description: until is when the room is given up, if the next attempt
                      has not begun by then.
                    format: date-time
                    type: string
                required:
                - placement
                - until
                type: object
              lastCheckpointAt:
                description: lastCheckpointAt is the time of the latest checkpoint
                  that the job has reported in this attempt.
                format: date-time
                type: string
              limits:
                description: limits are the limits in effect, each with its source.
                properties:
                  activeDeadlineSeconds:
                    description: activeDeadlineSeconds is the longest that the job
                      may run, summed over its attempts.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                    description: backoffLimit is the number of retries that the job
                      is allowed after failures.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                    description: maxRetryDelaySeconds is the longest delay before
                      a retry.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                    description: maxStartTimeoutSeconds caps the time from admission
                      until all members run, whatever timeout the job asks for.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                    description: |-
                      onPodFailure says what happens to the gang when a member fails. Replace lets the job's operator replace the
                      pod. Requeue stops every member and starts the gang again. Operator requeues the gang only if the job's
                      operator does not restart or replace the member.
                    enum:
                    - Replace
                    - Requeue
                    - Operator
                    type: string
                  progressTimeoutSeconds:
                    description: progressTimeoutSeconds is how long a running gang
                      may go with no line of log and no checkpoint. 0 means for ever.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                  recoveryTimeoutSeconds:
                    description: |-
                      recoveryTimeoutSeconds is how long a running gang may be short of members. If the source is Default, it limits only how long a
                      replacement pod may go without progress.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                    description: retryDelaySeconds is the delay before a retry after
                      the first failure. The delay doubles with each further failure.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                      startTimeoutSeconds is how long the gang may take from admission until all its members run. If the source is Default, it
                      limits only how long a start may go without progress.
                    properties:
                      source:
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
                    description: terminalExitCodes lists the container exit codes
                      that fail the job with no retry.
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
                        description: 'source says where the value came from: the job''s
                          own field, an annotation, the Queue or the default.'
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
              maxPriority:
                description: maxPriority is the cap that the gang's Queue puts on
                  its priority.
                format: int32
                type: integer
              memory:
                description: memory is the state that the manager stores for the gang,
                  such as whether the gang is in line and which stop is under way.
                properties:
                  avoidNodes:
                    description: avoidNodes names the nodes on which members most
                      recently failed. Replacement pods and later attempts prefer
                      other nodes.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  awaited:
                    description: awaited is how many pods an elastic gang has beyond
                      its placement, for which an autoscaler may add nodes.
                    format: int32
                    type: integer
                  brokenSince:
                    description: brokenSince is when the job's operator was seen to
                      have given up on this attempt.
                    format: date-time
                    type: string
                  checkpointSeconds:
                    description: checkpointSeconds is the time between the job's last
                      two checkpoints, or from its start to its first.
                    format: int32
                    type: integer
                  crashes:
                    description: crashes counts the attempts in a row that failed
                      at the cost of a retry within an hour. After two, the gang keeps
                      no room.
                    format: int32
                    type: integer
                  disruptedAt:
                    description: disruptedAt is when the attempt last lost a member
                      for a cause outside the job, such as a drain or a lost node.
                    format: date-time
                    type: string
                  evictAt:
                    description: evictAt is set while an eviction waits for the job's
                      next checkpoint. It is when the gang is stopped at the latest.
                    format: date-time
                    type: string
                  idleSince:
                    description: idleSince is when the gang was first seen with no
                      running member. It is set only for a job whose pods run one
                      after another.
                    format: date-time
                    type: string
                  inLine:
                    description: inLine is true if the gang is ready to be admitted,
                      and waits only for nodes or quota.
                    type: boolean
                  incident:
                    description: incident is the latest failure that counted against
                      the backoff limit, with the members that failed as part of it.
                    properties:
                      at:
                        description: at is when the incident was counted against the
                          backoff limit.
                        format: date-time
                        type: string
                      members:
                        description: members holds a digest of the name of each pod
                          that failed in the incident.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - at
                    type: object
                  inherited:
                    description: inherited is true if another controller started the
                      job. The job counts against its Queue, and is otherwise left
                      alone.
                    type: boolean
                  nodeFailures:
                    description: nodeFailures holds up to 8 nodes on which a member
                      was the first to fail, the latest last. The nodes' records are
                      made of these.
                    items:
                      description: NodeFailure is a node on which a member of the
                        gang was the first to fail, or was rejected.
                      properties:
                        at:
                          description: at is when the gang last failed there.
                          format: date-time
                          type: string
                        blame:
                          description: |-
                            blame is Node once the gang has run well without the node. It is Other if the gang has failed on another node too, or has run
                            well on this one. It is unset until then.
                          enum:
                          - Node
                          - Other
                          type: string
                        failures:
                          description: failures is how many failures the node has
                            cost. They are refunded if the node is set aside.
                          format: int32
                          type: integer
                        message:
                          description: message describes the failure.
                          type: string
                        node:
                          description: node names the node.
                          type: string
                        ranSeconds:
                          description: ranSeconds is how long the member had run.
                          format: int32
                          type: integer
                        refunded:
                          description: refunded is true once they have been refunded,
                            which happens once for each node.
                          type: boolean
                        rejected:
                          description: rejected is true if the node's kubelet refused
                            the pod.
                          type: boolean
                        restarts:
                          description: restarts is how many of those failures were
                            container restarts.
                          format: int32
                          type: integer
                      required:
                      - at
                      - message
                      - node
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  operatorBackoff:
                    description: operatorBackoff tracks the delay that the Job controller
                      applies before it creates new pods after a failure.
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
                        description: until is when the Job controller will create
                          pods again.
                        format: date-time
                        type: string
                    type: object
                  operatorRestarts:
                    description: operatorRestarts is how many times the job's operator
                      had restarted the whole job when the manager last checked.
                    format: int32
                    type: integer
                  passed:
                    description: |-
                      passed lists the blocked gangs that this attempt was backfilled ahead of, or whose bookings count on its old deadline. Each
                      entry says when the blocked gang may evict this gang.
                    items:
                      description: Passing holds the terms on which a gang runs ahead
                        of a blocked gang's booking.
                      properties:
                        attempts:
                          description: attempts is the blocked gang's number of attempts
                            when these terms were set. The terms lapse when the blocked
                            gang next starts.
                          format: int32
                          type: integer
                        deadlineSeconds:
                          description: |-
                            deadlineSeconds is the running gang's deadline, as the booking counts on it. The blocked gang may evict the
                            running gang once that gang has run for longer. If neither this nor guessSeconds is set, the blocked gang may evict
                            the running gang at any time, provided that the running gang is evictable.
                          format: int32
                          type: integer
                        guessSeconds:
                          description: |-
                            guessSeconds is the run time that was guessed for this attempt, if the gang was backfilled on a guess. The gang is not evicted
                            for outliving it.
                          format: int32
                          type: integer
                        uid:
                          description: uid is the UID of the blocked gang's job.
                          type: string
                      required:
                      - uid
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  queuesAbove:
                    description: |-
                      queuesAbove names the ancestors of the gang's Queue, nearest first. The gang still counts against these
                      ancestors if its own Queue is deleted.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  refundable:
                    description: refundable holds the recent failures that will be
                      taken off the gang's count if one of its nodes turns out to
                      be lost.
                    properties:
                      at:
                        description: at is when the latest of the failures was seen.
                        format: date-time
                        type: string
                      attempt:
                        description: attempt is the number of the attempt in which
                          the failures happened.
                        format: int32
                        type: integer
                      failures:
                        description: failures is the number of these failures that
                          counted against the backoff limit.
                        format: int32
                        type: integer
                      nodes:
                        description: nodes names the nodes whose loss would explain
                          the failures.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      reportedBy:
                        description: reportedBy names the node that reported the latest
                          failure. The report shows that this node was alive at the
                          time.
                        type: string
                      restarts:
                        description: restarts is the number of these failures that
                          were container restarts.
                        format: int32
                        type: integer
                    required:
                    - at
                    - attempt
                    - failures
                    type: object
                  rejections:
                    description: rejections records the kubelets' refusals to admit
                      this attempt's pods.
                    properties:
                      at:
                        description: at is when the latest rejection was seen.
                        format: date-time
                        type: string
                      message:
                        description: message quotes the latest rejection.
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
                    description: |-
                      replan is true if a member has failed since the placement was made. The gang is then planned again, so that the replacement
                      pod prefers another node.
                    type: boolean
                  setbacks:
                    description: |-
                      setbacks counts the attempts in a row that stopped as NotBound, NotStarted or RecoveryTimeout. These stops cost no retry, but
                      each one lengthens the delay before the next attempt. The count is reset when an attempt reaches Running.
                    format: int32
                    type: integer
                  shed:
                    description: |-
                      shed holds a digest of the UID of each pod that an elastic gang has given up, and that has not ended yet. These pods have no
                      assignment, and still count against the Queue.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  shortSince:
                    description: shortSince is when a running gang began to lack a
                      member.
                    format: date-time
                    type: string
                  silentSince:
                    description: silentSince is when a member was first seen on a
                      node that is not ready.
                    format: date-time
                    type: string
                  sizes:
                    additionalProperties:
                      format: int32
                      type: integer
                    description: sizes maps the name of each pod set to the most members
                      that the set has had in any attempt.
                    type: object
                    x-kubernetes-map-type: atomic
                  startFailure:
                    description: startFailure is why the last attempt could not start.
                      While it is set, the gang does not evict other gangs.
                    properties:
                      fingerprint:
                        description: |-
                          fingerprint is a digest of the job's pods, and of the nodes, quotas and admission rules that the message names. A change in
                          the digest shows that the cause may be gone.
                        type: string
                      message:
                        description: message quotes the API server, the scheduler
                          or the kubelet.
                        type: string
                      nodes:
                        description: nodes names the nodes that refused a pod. It
                          is empty if the API server refused the pod.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      overQuota:
                        description: overQuota is true if the gang did not fit within
                          a ResourceQuota.
                        type: boolean
                    required:
                    - message
                    type: object
                  stop:
                    description: stop describes the stop that is under way, or the
                      stop that ended the gang.
                    properties:
                      at:
                        description: at is when the stop began.
                        format: date-time
                        type: string
                      message:
                        description: message explains in detail why the gang is stopped.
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
                        description: reason says in one word why the gang is stopped.
                        type: string
                      spare:
                        description: 'spare is true if the gang''s running pods are
                          kept for now, for example because the job sets cleanPodPolicy:
                          None.'
                        type: boolean
                    required:
                    - at
                    - message
                    - next
                    - reason
                    type: object
                  stuckSince:
                    description: stuckSince is when a member was first seen with an
                      image pull error or a configuration error.
                    format: date-time
                    type: string
                  succeeded:
                    additionalProperties:
                      type: string
                    description: |-
                      succeeded records this attempt's plain pods that have succeeded. It maps a digest of each pod's UID to the pod's set. A
                      PodGroup keeps no count of successes, and its pods may be deleted before the group ends.
                    type: object
                    x-kubernetes-map-type: atomic
                  tallied:
                    additionalProperties:
                      format: int32
                      type: integer
                    description: |-
                      tallied maps a digest of each pod's UID to the number of that pod's failures that the manager has already handled in this
                      attempt. It keeps a failure from being counted twice.
                    type: object
                    x-kubernetes-map-type: atomic
                  undead:
                    description: undead is the capacity that is still held for force-deleted
                      pods, because their processes may still be running.
                    properties:
                      placement:
                        description: placement is where the force-deleted pods ran.
                        properties:
                          nodes:
                            description: nodes names each node of the placement once.
                              The nodeIndexes of the pod sets refer to this list.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          pending:
                            description: pending is true if the gang has its quota
                              and its pods, but waits for an autoscaler to add nodes.
                            type: boolean
                          podSets:
                            description: podSets lists the members in the order in
                              which they are bound.
                            items:
                              description: PodSetPlacement places members of one pod
                                set.
                              properties:
                                name:
                                  description: name is the name of the pod set.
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
                        description: until is when the last of the force-deleted pods'
                          grace periods ends.
                        format: date-time
                        type: string
                    required:
                    - placement
                    - until
                    type: object
                  unplaced:
                    description: unplaced names the pod sets that have quota but no
                      nodes yet. Their pods are created later, and an autoscaler may
                      then add nodes.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  unreadySince:
                    description: unreadySince is when a waiting gang began to wait
                      for the job's operator to act, or for old pods to be removed.
                    format: date-time
                    type: string
                type: object
              message:
                description: message explains in detail why the gang is in its phase.
                type: string
              nodeReservation:
                description: nodeReservation is set if a NodeReservation will stop
                  the gang, unless it ends first.
                properties:
                  name:
                    description: name names the NodeReservation.
                    type: string
                  stopAt:
                    description: stopAt is when the gang's pods on the reserved nodes
                      are told to stop.
                    format: date-time
                    type: string
                required:
                - name
                - stopAt
                type: object
              notBefore:
                description: notBefore is the end of the gang's retry delay.
                format: date-time
                type: string
              outlook:
                description: outlook shows a waiting gang's position, its likely and
                  its latest start, and its booking.
                properties:
                  booking:
                    description: |-
                      booking lists the nodes on which this gang is planned to start, if it is the first blocked gang of its Queue. Other gangs may
                      be backfilled onto these nodes in the meantime.
                    properties:
                      nodes:
                        description: nodes names each node of the placement once.
                          The nodeIndexes of the pod sets refer to this list.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      pending:
                        description: pending is true if the gang has its quota and
                          its pods, but waits for an autoscaler to add nodes.
                        type: boolean
                      podSets:
                        description: podSets lists the members in the order in which
                          they are bound.
                        items:
                          description: PodSetPlacement places members of one pod set.
                          properties:
                            name:
                              description: name is the name of the pod set.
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
                    description: |-
                      estimatedStart is the latest start: when the gang would start if the running gangs, and the gangs ahead of it, all ran until
                      their deadlines. It is unset if there is no estimate.
                    format: date-time
                    type: string
                  guessOutlived:
                    description: |-
                      guessOutlived is true once a gang that was backfilled ahead of this gang has outlived its guessed run time. No other gang is
                      then backfilled ahead of this gang on a guess.
                    type: boolean
                  hold:
                    description: hold is the latest period in which the gang's booking
                      has kept nodes idle.
                    properties:
                      lentAt:
                        description: lentAt is when the first idle node was lent to
                          another gang.
                        format: date-time
                        type: string
                      number:
                        description: number is the hold's number, from 1. Each hold
                          lasts twice as long as the previous hold.
                        format: int32
                        type: integer
                      until:
                        description: until is when the hold ends. The idle nodes may
                          then be lent to other gangs.
                        format: date-time
                        type: string
                    required:
                    - number
                    - until
                    type: object
                  likelyStart:
                    description: likelyStart is when the gang would start if every
                      gang ran for as long as its like have. It is unset if there
                      is no estimate.
                    format: date-time
                    type: string
                  position:
                    description: position is the gang's place among the waiting gangs
                      of its own Queue. The first is 1.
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
                description: placement lists the nodes that the gang holds for its
                  members.
                properties:
                  nodes:
                    description: nodes names each node of the placement once. The
                      nodeIndexes of the pod sets refer to this list.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  pending:
                    description: pending is true if the gang has its quota and its
                      pods, but waits for an autoscaler to add nodes.
                    type: boolean
                  podSets:
                    description: podSets lists the members in the order in which they
                      are bound.
                    items:
                      description: PodSetPlacement places members of one pod set.
                      properties:
                        name:
                          description: name is the name of the pod set.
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
                description: preemptions counts the times that the gang was evicted
                  to make room for another gang.
                format: int32
                type: integer
              priorityChange:
                description: priorityChange is set while the job has the annotation
                  batchlifecycle.dev/priority-class.
                properties:
                  className:
                    description: className is the PriorityClass that the annotation
                      names.
                    type: string
                  own:
                    description: own is the priority that the job has without the
                      annotation.
                    properties:
                      className:
                        description: className names the PriorityClass.
                        type: string
                      preemptionPolicy:
                        description: preemptionPolicy is Never if the gang evicts
                          nobody.
                        type: string
                      value:
                        description: value is the priority.
                        format: int32
                        type: integer
                    type: object
                  refusal:
                    description: refusal says why the gang can't have that class.
                      The gang then keeps the class that it had.
                    type: string
                required:
                - className
                - own
                type: object
              reason:
                description: reason says in one word why the gang is in its phase.
                type: string
              reservation:
                description: reservation lists the nodes that are kept for the gang
                  while the gangs that it has evicted stop.
                properties:
                  nodes:
                    description: nodes names each node of the placement once. The
                      nodeIndexes of the pod sets refer to this list.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  pending:
                    description: pending is true if the gang has its quota and its
                      pods, but waits for an autoscaler to add nodes.
                    type: boolean
                  podSets:
                    description: podSets lists the members in the order in which they
                      are bound.
                    items:
                      description: PodSetPlacement places members of one pod set.
                      properties:
                        name:
                          description: name is the name of the pod set.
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
                description: restarts counts the failures that were container restarts.
                  It is counted only when onPodFailure is Replace.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.job.name
    - jsonPath: .spec.queue
    - jsonPath: .spec.submitter
    - jsonPath: .status.phase
    served: true
    storage: true
    subresources: {}
