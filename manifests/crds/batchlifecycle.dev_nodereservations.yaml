---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.22.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: nodereservations.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    categories:
    - batch-lifecycle
    kind: NodeReservation
    listKind: NodeReservationList
    plural: nodereservations
    singular: nodereservation
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .spec.start
      name: Start
      type: string
    - jsonPath: .spec.end
      name: End
      type: string
    - jsonPath: .spec.queue
      name: Queue
      type: string
    - jsonPath: .status.nodes
      name: Nodes
      type: integer
    - jsonPath: .status.affected
      name: Affected
      type: integer
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: NodeReservation keeps some nodes free for a window of time, for
          maintenance or for one Queue.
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
            description: spec says which nodes are reserved, when, and for whom.
            properties:
              end:
                description: end is when any gang may use the nodes again.
                format: date-time
                type: string
                x-kubernetes-validations:
                - message: write a time such as 2030-01-02T08:00:00Z
                  rule: self > timestamp('1970-01-01T00:00:00Z')
              nodeSelector:
                description: 'nodeSelector picks the nodes. Default: all nodes.'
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
              queue:
                description: 'queue names the Queue that has the nodes for the window,
                  with the queues below it. Default: no gang runs on them.'
                maxLength: 253
                type: string
              start:
                description: start is when the nodes are free, such as 2030-01-02T08:00:00Z.
                  The gangs on them are stopped one grace period before.
                format: date-time
                type: string
                x-kubernetes-validations:
                - message: write a time such as 2030-01-02T08:00:00Z
                  rule: self > timestamp('1970-01-01T00:00:00Z')
            required:
            - end
            - start
            type: object
            x-kubernetes-validations:
            - message: end must be after start
              rule: self.end > self.start
          status:
            description: status shows what the reservation will stop.
            properties:
              affected:
                description: affected counts the jobs on those nodes that will be
                  stopped unless they end first.
                format: int32
                type: integer
              affectedJobs:
                description: affectedJobs lists the first 256 of those jobs.
                items:
                  description: AffectedJob is a job that a reservation will stop.
                  properties:
                    kind:
                      description: kind is the job's kind.
                      type: string
                    name:
                      description: name is the job's name.
                      type: string
                    namespace:
                      description: namespace is the job's namespace.
                      type: string
                    stopAt:
                      description: stopAt is when the job's pods are told to stop.
                      format: date-time
                      type: string
                    submitter:
                      description: submitter names the user who submitted the job.
                        It is unset if that is not known.
                      type: string
                  required:
                  - kind
                  - name
                  - namespace
                  - stopAt
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              message:
                description: message says what is wrong with the spec, if anything.
                type: string
              nodes:
                description: nodes counts the nodes that the selector picks.
                format: int32
                type: integer
              phase:
                description: phase is Pending, Active, Ended or Invalid. An invalid
                  reservation reserves nothing.
                enum:
                - Pending
                - Active
                - Ended
                - Invalid
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
