# Both versions have the same schema, the union of their fields, so an object
# loses nothing in either and there is no conversion webhook.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: appwrappers.workload.codeflare.dev
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: workload.codeflare.dev
  scope: Namespaced
  names: {kind: AppWrapper, listKind: AppWrapperList, plural: appwrappers, singular: appwrapper, shortNames: [aw]}
  versions:
    - name: v1beta2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: &columns
        - {name: Queue, type: string, jsonPath: '.metadata.labels.batchlifecycle\.dev/queue'}
        - {name: Status, type: string, jsonPath: ".status['phase','state']"}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema: &schema
        openAPIV3Schema:
          description: AppWrapper is a set of objects that are queued, started and stopped as one gang.
          type: object
          required: [spec]
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              x-kubernetes-validations:
                - rule: has(self.components) != has(self.resources)
                  message: a wrapper has either components (v1beta2) or resources (v1beta1)
              properties:
                components:
                  description: (v1beta2) The wrapped objects.
                  type: array
                  items:
                    type: object
                    required: [template]
                    properties:
                      template: &template
                        description: The object to create.
                        type: object
                        x-kubernetes-embedded-resource: true
                        x-kubernetes-preserve-unknown-fields: true
                      podSets:
                        description: The object's pod templates. Left out, they are inferred.
                        type: array
                        items:
                          type: object
                          required: [path]
                          properties:
                            path: {type: string, description: 'Leads to a pod template, as template.spec.groups[0].template does.'}
                            replicas: {type: integer, format: int32, description: 'The number of pods made from it. Default: 1.'}
                            annotations: &unusedObject
                              description: Accepted, and not used.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                      annotations: *unusedObject
                      podSetInfos:
                        description: Accepted, and not used.
                        type: array
                        items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                suspend: {type: boolean, description: (v1beta2) Stops the wrapper and keeps it out of line.}
                managedBy: {type: string, description: (v1beta2) The controller that runs the wrapper.}

                resources:
                  description: (v1beta1) The wrapped objects.
                  type: object
                  properties:
                    Items:
                      description: Accepted if empty. Its objects belong in GenericItems.
                      type: array
                      maxItems: 0
                      items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                    GenericItems:
                      type: array
                      items:
                        type: object
                        properties:
                          generictemplate: *template
                          completionstatus: {type: string, description: 'The condition types, separated by commas, of which any means that the object is done.'}
                          custompodresources:
                            description: The object's pods, one entry for each pod template. A pod is charged the larger of this and its own requests.
                            type: array
                            items:
                              type: object
                              required: [replicas, requests]
                              properties:
                                replicas: {type: integer}
                                requests: &resources
                                  type: object
                                  additionalProperties: {x-kubernetes-int-or-string: true}
                                limits: *resources
                          replicas: &unusedInteger {type: integer, description: 'Accepted, and not used.'}
                          minavailable: *unusedInteger
                          allocated: *unusedInteger
                          priority: *unusedInteger
                          priorityslope: {type: number, description: 'Accepted, and not used.'}
                priority: {type: integer, format: int32, description: "(v1beta1) The gang's priority, in place of its pods' PriorityClasses."}
                priorityslope: {type: number, description: (v1beta1) Moves the wrapper up its line by this much priority for each second of its age.}
                schedulingSpec:
                  description: (v1beta1) When the wrapper is requeued or ended.
                  type: object
                  properties:
                    minAvailable: {type: integer, description: The wrapper is requeued with fewer pods running or succeeded.}
                    nodeSelector: *unusedObject
                    dispatchDuration:
                      type: object
                      properties:
                        limit: {type: integer, description: 'The run time in seconds, summed over attempts, after which it fails.'}
                        expected: *unusedInteger
                        overrun: {type: boolean, description: 'Accepted, and not used.'}
                    requeuing:
                      type: object
                      properties:
                        timeInSeconds: {type: integer, description: 'How long the first attempt has to reach minAvailable. Default: 300.'}
                        growthType: {type: string, description: 'How that time grows with each requeuing: exponential (the default), linear or none.'}
                        maxTimeInSeconds: {type: integer, description: 'Caps that time. 0, the default, is no cap.'}
                        maxNumRequeuings: {type: integer, description: 'The number of retries. 0, the default, is no limit.'}
                        forceDeletionTimeInSeconds: {type: integer, description: "The time from a stop until leftover pods are killed, if that is shorter than the Queue's."}
                        pauseTimeInSeconds: {type: integer, description: The wait before a retry.}
                        initialTimeInSeconds: *unusedInteger
                        numRequeuings: *unusedInteger
                selector: *unusedObject
                service: *unusedObject
            status:
              description: The wrapper's Gang, in the words of the version that it was written in.
              type: object
              x-kubernetes-preserve-unknown-fields: true
    - name: v1beta1
      served: true
      storage: false
      subresources: {status: {}}
      additionalPrinterColumns: *columns
      schema: *schema
