---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: usagerecords.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    kind: UsageRecord
    listKind: UsageRecordList
    plural: usagerecords
    singular: usagerecord
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .usage.from
      name: From
      type: string
    - jsonPath: .usage.until
      name: Until
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: UsageRecord is the copy of a ClusterUsageRecord in the namespace
          that it is about, for those who may view that namespace.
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
          usage:
            description: usage is what was used.
            properties:
              from:
                description: from is where the span begins, and where the span of
                  the namespace's previous record ends.
                format: date-time
                type: string
              namespace:
                description: namespace names the namespace of the gangs.
                type: string
              rows:
                description: |-
                  rows holds the amounts. A row for a date before the span adds to what an earlier record says of that date, as when work that
                  was done then is lost later.
                items:
                  description: UsageRow is what one user's gangs used in one queue
                    and on one flavor, on one date.
                  properties:
                    date:
                      description: date is a day in UTC, such as 2030-01-02. Once
                        the days are rolled up, it is a month, such as 2030-01.
                      type: string
                    flavor:
                      description: flavor names the Flavor. It is unset for pods that
                        had none.
                      type: string
                    lostResourceSeconds:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      description: lostResourceSeconds is the part of resourceSeconds
                        that was lost to preemptions and faults.
                      type: object
                    preemptedResourceSeconds:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      description: preemptedResourceSeconds is the part of lostResourceSeconds
                        that was lost to preemptions and NodeReservations.
                      type: object
                    queue:
                      description: queue names the Queue.
                      type: string
                    resourceSeconds:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      description: resourceSeconds sums each pod's requests, multiplied
                        by the seconds for which the pod had a node.
                      type: object
                    startupResourceSeconds:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      description: startupResourceSeconds is the part of resourceSeconds
                        in which pods waited for their gangs to run, and which was
                        not lost.
                      type: object
                    user:
                      description: user names the submitter. It is unset if the submitter
                        is not known.
                      type: string
                  required:
                  - date
                  - queue
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              until:
                description: until is where the span ends.
                format: date-time
                type: string
            required:
            - from
            - namespace
            - until
            type: object
        required:
        - usage
        type: object
    served: true
    storage: true
    subresources: {}
