---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.22.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: noderecords.batchlifecycle.dev
spec:
  group: batchlifecycle.dev
  names:
    kind: NodeRecord
    listKind: NodeRecordList
    plural: noderecords
    singular: noderecord
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.setAside.until
      name: Set aside until
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          NodeRecord is what has gone wrong on one node, and has that node's name. The manager creates it at the first incident, and deletes
          it once the last has been forgotten.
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
            description: spec is what an admin has said of the node.
            properties:
              clearedUntil:
                description: clearedUntil has the manager forget all that happened
                  up to this time. The command `kubectl batch nodes clear` sets it.
                format: date-time
                type: string
            type: object
          status:
            description: status is the record. Only the manager writes it.
            properties:
              incidents:
                description: incidents holds up to 64 incidents, oldest first.
                items:
                  description: NodeIncident is one thing that has gone wrong on a
                    node.
                  properties:
                    at:
                      description: at is when it happened.
                      format: date-time
                      type: string
                    endedAt:
                      description: endedAt is when a node that was not ready came
                        back. The incident fades from then.
                      format: date-time
                      type: string
                    job:
                      description: job is set for the kinds PodRejected and FailedFirst.
                      properties:
                        outweighedBy:
                          description: outweighedBy is the UID of a later job that
                            has succeeded on the node. The incident then no longer
                            counts.
                          type: string
                        owner:
                          description: owner says whose job it is.
                          properties:
                            namespace:
                              description: namespace is the job's namespace.
                              type: string
                            submitter:
                              description: submitter names the user who submitted
                                the job. It is unset if that is not known.
                              type: string
                          required:
                          - namespace
                          type: object
                        ranElsewhere:
                          description: ranElsewhere is true once the job has run well
                            on other nodes. Until then, the incident does not count
                            against the node.
                          type: boolean
                        uid:
                          description: uid is the job's UID.
                          type: string
                        usedDevices:
                          description: usedDevices is true if the job uses GPUs or
                            other devices.
                          type: boolean
                      required:
                      - owner
                      - uid
                      type: object
                    kind:
                      description: kind is NotReady, DevicesLost, Condition, Taint,
                        PodRejected or FailedFirst.
                      enum:
                      - NotReady
                      - DevicesLost
                      - Condition
                      - Taint
                      - PodRejected
                      - FailedFirst
                      type: string
                    message:
                      description: message describes the incident.
                      type: string
                  required:
                  - at
                  - kind
                  - message
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              setAside:
                description: setAside is present while the node is set aside, and
                  while it is on trial afterwards.
                properties:
                  message:
                    description: message gives the evidence.
                    type: string
                  number:
                    description: number counts the times in a row that the node was
                      set aside. Each lasts twice as long as the last.
                    format: int32
                    type: integer
                  onlyFor:
                    description: onlyFor is set if all the evidence comes from one
                      user's jobs. The node is then set aside for that user alone.
                    properties:
                      namespace:
                        description: namespace is the job's namespace.
                        type: string
                      submitter:
                        description: submitter names the user who submitted the job.
                          It is unset if that is not known.
                        type: string
                    required:
                    - namespace
                    type: object
                  since:
                    description: since is when the time began.
                    format: date-time
                    type: string
                  until:
                    description: until is when the time ends. The node is then on
                      trial, until a job succeeds on it.
                    format: date-time
                    type: string
                required:
                - message
                - number
                - since
                - until
                type: object
            type: object
        type: object
    served: true
    storage: true
    subresources: {}
