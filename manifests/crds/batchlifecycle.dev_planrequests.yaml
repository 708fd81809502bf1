---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: planrequests.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    kind: PlanRequest
    listKind: PlanRequestList
    plural: planrequests
    singular: planrequest
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          PlanRequest asks what would become of a job if it were submitted now. Nothing
          runs or is evicted. The manager answers once, and deletes the request a minute after its creation.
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
            description: spec holds the job to plan.
            properties:
              job:
                description: job is the job to plan, as the API server returns it
                  from a dry run in the request's namespace.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              queuesOf:
                description: queuesOf asks for the Queues that take a user's jobs
                  in the request's namespace. It is for those who may not read Queues.
                properties:
                  groups:
                    description: groups are the user's groups.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  username:
                    description: username is the user's name.
                    type: string
                required:
                - username
                type: object
            type: object
            x-kubernetes-validations:
            - message: exactly one of the fields in [job queuesOf] must be set
              rule: (has(self.job)?1:0)+(has(self.queuesOf)?1:0) == 1
          status:
            description: status is what the planner would decide about the job.
            properties:
              estimatedStart:
                description: estimatedStart is when the job would start if the running
                  gangs, and the gangs ahead of it, all ran until their deadlines.
                format: date-time
                type: string
              flavors:
                additionalProperties:
                  type: string
                description: flavors maps the name of a pod set to the flavor that
                  it would have.
                type: object
                x-kubernetes-map-type: atomic
              likelyStart:
                description: likelyStart is when the job would start if every gang
                  ran for as long as its like have.
                format: date-time
                type: string
              message:
                description: message explains the reason in detail.
                type: string
              placement:
                description: placement is where the job would run, either at once
                  or after its victims have stopped.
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
              position:
                description: position is the place that the job would have among the
                  waiting gangs of its Queue.
                format: int32
                type: integer
              queue:
                description: queue names the job's Queue.
                type: string
              queues:
                description: queues answers queuesOf. It has the ancestors of those
                  Queues too, as their limits apply.
                items:
                  description: QueueSummary is what those who submit to a Queue need
                    to know of it. Its numbers include the queues below it.
                  properties:
                    admitted:
                      description: admitted counts the gangs that hold nodes or quota.
                      format: int32
                      type: integer
                    name:
                      description: name names the Queue.
                      type: string
                    parent:
                      description: parent names its parent.
                      type: string
                    problem:
                      description: problem explains the state.
                      type: string
                    state:
                      description: state is Open, or else says in one word what keeps
                        jobs out or is wrong.
                      type: string
                    uses:
                      description: uses has each resource that the queue guarantees
                        or limits, and the scarcest that it uses.
                      items:
                        description: QueueUse is a queue's use of one resource.
                        properties:
                          flavor:
                            description: flavor is unset for the use on all hardware
                              together.
                            type: string
                          guaranteed:
                            anyOf:
                            - type: integer
                            - type: string
                            description: guaranteed is the queue's guarantee.
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          limit:
                            anyOf:
                            - type: integer
                            - type: string
                            description: limit is the queue's limit.
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          resource:
                            description: resource names the resource.
                            type: string
                          used:
                            anyOf:
                            - type: integer
                            - type: string
                            description: used is the amount in use.
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                        required:
                        - resource
                        - used
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    waiting:
                      description: waiting counts the gangs that are queued, backing
                        off or paused.
                      format: int32
                      type: integer
                  required:
                  - admitted
                  - name
                  - state
                  - waiting
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              reason:
                description: |-
                  reason is the reason that the job's Gang would show: Admitted, Preempting, AwaitingNodes, or a reason for waiting.
                  In the answer to queuesOf, it is Completed.
                type: string
              victims:
                description: victims are the gangs that the job would evict.
                items:
                  description: Victim is a gang that a plan would evict. Its name
                    is left out, because the gang may be in a namespace that the reader
                    can't see.
                  properties:
                    pods:
                      description: pods is the number of the victim's members.
                      format: int32
                      type: integer
                    queue:
                      description: queue names the victim's Queue.
                      type: string
                    uid:
                      description: uid is the UID of the victim's Gang.
                      type: string
                    unsavedSeconds:
                      description: 'unsavedSeconds is the run time that the victim
                        would lose: the time since its attempt started, or since its
                        last checkpoint.'
                      format: int64
                      type: integer
                  required:
                  - pods
                  - queue
                  - uid
                  - unsavedSeconds
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            required:
            - reason
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
