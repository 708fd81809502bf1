- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-29T23:42:43Z"
    labels:
      kubernetes.io/metadata.name: w722fmz
    name: w722fmz
    uid: a77ed887-a402-408e-a0ec-e767ce60fcb2
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: scheduling.k8s.io/v1
  description: For the batch-lifecycle manager alone.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-29T23:42:16Z"
    generation: 1
    name: batch-lifecycle
    uid: 99fabdf9-3696-4ab7-9eaf-61662808b4f8
  preemptionPolicy: PreemptLowerPriority
  value: 1000000000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high"},"value":1000}
    creationTimestamp: "2026-12-29T23:42:42Z"
    generation: 1
    name: high
    uid: 652bc535-7d5d-4562-812f-77475913d22a
  preemptionPolicy: PreemptLowerPriority
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high-but-patient"},"preemptionPolicy":"Never","value":1000}
    creationTimestamp: "2026-12-29T23:42:42Z"
    generation: 1
    name: high-but-patient
    uid: 71ebca37-945a-4843-a33c-36e2312e0822
  preemptionPolicy: Never
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"medium"},"value":100}
    creationTimestamp: "2026-12-29T23:42:42Z"
    generation: 1
    name: medium
    uid: d01a93e9-eabc-43c2-9e44-5984b4cc6d9a
  preemptionPolicy: PreemptLowerPriority
  value: 100
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-29T23:42:43Z"
    labels:
      example.com/pool: w722fmz
      kubernetes.io/hostname: w722fmz-0
    name: w722fmz-0
    uid: 1294dbdf-38b1-4e42-b995-e8f1c189c3f7
  spec: {}
  status:
    allocatable:
      cpu: "64"
      ephemeral-storage: 1Ti
      memory: 512Gi
      nvidia.com/gpu: "8"
      pods: "110"
    capacity:
      cpu: "64"
      ephemeral-storage: 1Ti
      memory: 512Gi
      nvidia.com/gpu: "8"
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-29T23:42:43Z"
      lastTransitionTime: "2026-12-29T23:42:43Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-29T23:42:43Z"
    labels:
      example.com/pool: w722fmz
      kubernetes.io/hostname: w722fmz-1
    name: w722fmz-1
    uid: 0b9e9884-587f-4ce5-95bf-43d7591fbb61
  spec: {}
  status:
    allocatable:
      cpu: "64"
      ephemeral-storage: 1Ti
      memory: 512Gi
      nvidia.com/gpu: "8"
      pods: "110"
    capacity:
      cpu: "64"
      ephemeral-storage: 1Ti
      memory: 512Gi
      nvidia.com/gpu: "8"
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-29T23:42:43Z"
      lastTransitionTime: "2026-12-29T23:42:43Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-29T23:42:43Z"
    labels:
      example.com/pool: w722fmz
      kubernetes.io/hostname: w722fmz-2
    name: w722fmz-2
    uid: 43ce740a-b5d7-45db-93b8-33832b722c70
  spec: {}
  status:
    allocatable:
      cpu: "64"
      ephemeral-storage: 1Ti
      memory: 512Gi
      nvidia.com/gpu: "8"
      pods: "110"
    capacity:
      cpu: "64"
      ephemeral-storage: 1Ti
      memory: 512Gi
      nvidia.com/gpu: "8"
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-29T23:42:43Z"
      lastTransitionTime: "2026-12-29T23:42:43Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-29T23:42:43Z"
    generation: 1
    name: invalid
    uid: 8adcc989-882c-4da6-b02c-41afb060c31b
  spec:
    parent: missing
  status:
    admitted: 0
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:43Z"
      message: 'parent: there is no Queue named missing'
      observedGeneration: 1
      reason: Invalid
      status: "False"
      type: Admitting
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 600
      maxRetryDelaySeconds: 600
      recoveryTimeoutSeconds: 60
      retryDelaySeconds: 10
      startTimeoutSeconds: 600
    preemption:
      dryRun: false
      minRuntimeSeconds: 60
      reclaim: Any
      withinQueue: LowerPriority
    waiting: 0
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-29T23:42:43Z"
    generation: 1
    name: paused
    uid: dd508285-7b29-4cc4-ab09-d2dae198543f
  spec:
    parent: w722fmz
    paused: true
    weight: 2
  status:
    admitted: 0
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:43Z"
      message: queue paused is paused
      observedGeneration: 1
      reason: Paused
      status: "False"
      type: Admitting
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 60
      maxRetryDelaySeconds: 600
      recoveryTimeoutSeconds: 60
      retryDelaySeconds: 60
      startTimeoutSeconds: 600
    preemption:
      dryRun: false
      minRuntimeSeconds: 0
      reclaim: Any
      withinQueue: LowerPriority
    waiting: 0
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-29T23:42:43Z"
    generation: 1
    name: root
    uid: 862992d0-cb8f-44b4-9668-88bde2bb2280
  status:
    admitted: 10
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:43Z"
      message: ""
      observedGeneration: 1
      reason: Open
      status: "True"
      type: Admitting
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 600
      maxRetryDelaySeconds: 600
      recoveryTimeoutSeconds: 60
      retryDelaySeconds: 10
      startTimeoutSeconds: 600
    preemption:
      dryRun: false
      minRuntimeSeconds: 60
      reclaim: Any
      withinQueue: LowerPriority
    usage:
      cpu: 50m
      memory: 10Mi
      nvidia.com/gpu: "25"
      pods: "14"
    waiting: 4
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-29T23:42:43Z"
    generation: 1
    name: w722fmz
    uid: fdd6e3ab-e637-415f-915f-2b3cc40f30ff
  spec:
    lifecycle:
      forceDeleteAfterSeconds: 60
      retryDelaySeconds: 60
    limit:
      nvidia.com/gpu: "64"
    nodeSelector:
      matchLabels:
        example.com/pool: w722fmz
    parent: root
    preemption:
      minRuntimeSeconds: 0
  status:
    admitted: 10
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:43Z"
      message: ""
      observedGeneration: 1
      reason: Open
      status: "True"
      type: Admitting
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 60
      maxRetryDelaySeconds: 600
      recoveryTimeoutSeconds: 60
      retryDelaySeconds: 60
      startTimeoutSeconds: 600
    preemption:
      dryRun: false
      minRuntimeSeconds: 0
      reclaim: Any
      withinQueue: LowerPriority
    usage:
      cpu: 50m
      memory: 10Mi
      nvidia.com/gpu: "25"
      pods: "14"
    waiting: 4
- apiVersion: batchlifecycle.dev/v1
  kind: RetentionPolicy
  metadata:
    creationTimestamp: "2026-12-29T23:42:50Z"
    generateName: w722fmz
    generation: 1
    name: w722fmzhrb6c
    uid: f30562e5-e9fe-4d51-b65d-1cc2a65eddbf
  spec:
    kinds:
    - Missing
    maxAgeSeconds: 3600
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: w722fmz
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:50Z"
      message: '"Missing" can''t be swept: the cluster has no namespaced kind of that
        name'
      observedGeneration: 1
      reason: UnknownKind
      status: "False"
      type: Ready
    lastRun:
      deleted: 0
      refused: 0
      spared: 0
      startedAt: "2026-12-29T23:42:50Z"
    nextRunAt: "2026-12-29T23:43:50Z"
- apiVersion: batchlifecycle.dev/v1
  kind: RetentionPolicy
  metadata:
    creationTimestamp: "2026-12-29T23:42:50Z"
    generateName: w722fmz
    generation: 1
    name: w722fmzqhhf5
    uid: bf3e96a8-e9aa-44a9-bba8-ef276976c5c7
  spec:
    dryRun: true
    kinds:
    - Job
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: w722fmz
    ttlSecondsAfterFinished: 0
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:50Z"
      message: ""
      observedGeneration: 1
      reason: Active
      status: "True"
      type: Ready
    lastRun:
      deleted: 0
      jobs:
      - kind: Job
        message: finished at 2026-12-29 23:42:48 UTC, over 0s ago
        name: failed
        namespace: w722fmz
        outcome: WouldDelete
      - kind: Job
        message: finished at 2026-12-29 23:42:47 UTC, over 0s ago
        name: succeeded
        namespace: w722fmz
        outcome: WouldDelete
      refused: 0
      spared: 0
      startedAt: "2026-12-29T23:42:50Z"
      wouldDelete: 2
    nextRunAt: "2026-12-30T00:42:50Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-29T23:42:45Z"
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eucval
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1
    namespace: w722fmz
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: f73f0219-1035-438c-8ea6-7e77c31eaba5
    uid: 79006ff6-5a3e-4798-8c7e-ab1184fc3dcd
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 79006ff6-5a3e-4798-8c7e-ab1184fc3dcd
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          appwrapper.mcad.ibm.com: appwrapper-v1beta1
          batch.kubernetes.io/controller-uid: 79006ff6-5a3e-4798-8c7e-ab1184fc3dcd
          batch.kubernetes.io/job-name: appwrapper-v1beta1
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eucval
          batchlifecycle.dev/pod-set: job
          controller-uid: 79006ff6-5a3e-4798-8c7e-ab1184fc3dcd
          example.com/job: appwrapper-v1beta1
          job-name: appwrapper-v1beta1
          resourceName: appwrapper-v1beta1
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: high
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    ready: 1
    startTime: "2026-12-29T23:42:45Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-29T23:42:46Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-5vbtgi
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2
    namespace: w722fmz
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: f616a90d-1a0a-4ce1-935b-b74b985da0f1
    uid: 4befb662-5195-4861-9b62-df0bed2478b1
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 4befb662-5195-4861-9b62-df0bed2478b1
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 4befb662-5195-4861-9b62-df0bed2478b1
          batch.kubernetes.io/job-name: appwrapper-v1beta2
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-5vbtgi
          batchlifecycle.dev/pod-set: job
          controller-uid: 4befb662-5195-4861-9b62-df0bed2478b1
          example.com/job: appwrapper-v1beta2
          job-name: appwrapper-v1beta2
          workload.codeflare.dev/appwrapper: appwrapper-v1beta2
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: high
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    ready: 1
    startTime: "2026-12-29T23:42:46Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T23:42:50Z"
    generation: 1
    labels:
      app: backoff
    name: backoff-launcher
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: backoff
      uid: 7582f24f-36ec-49d3-85a7-667b202736e9
    uid: e336fcd6-a0b8-4d46-9b47-6160bce37c18
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e336fcd6-a0b8-4d46-9b47-6160bce37c18
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/launcher-revision: lu7pcounoezo4v5u
        labels:
          batch.kubernetes.io/controller-uid: e336fcd6-a0b8-4d46-9b47-6160bce37c18
          batch.kubernetes.io/job-name: backoff-launcher
          controller-uid: e336fcd6-a0b8-4d46-9b47-6160bce37c18
          example.com/job: backoff
          example.com/leader: "true"
          job-name: backoff-launcher
          training.kubeflow.org/job-name: backoff
          training.kubeflow.org/job-role: launcher
          training.kubeflow.org/operator-name: mpi-operator
        ownerReferences:
        - apiVersion: kubeflow.org/v2beta1
          blockOwnerDeletion: true
          controller: true
          kind: MPIJob
          name: backoff
          uid: 7582f24f-36ec-49d3-85a7-667b202736e9
      spec:
        containers:
        - env:
          - name: K_MPI_JOB_ROLE
            value: launcher
          - name: OMPI_MCA_orte_keep_fqdn_hostnames
            value: "true"
          - name: OMPI_MCA_orte_default_hostfile
            value: /etc/mpi/hostfile
          - name: OMPI_MCA_plm_rsh_args
            value: -o ConnectionAttempts=10
          - name: OMPI_MCA_orte_set_default_slots
            value: "1"
          - name: NVIDIA_VISIBLE_DEVICES
          - name: NVIDIA_DRIVER_CAPABILITIES
          image: simulated
          imagePullPolicy: Always
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /root/.ssh
            name: ssh-auth
          - mountPath: /etc/mpi
            name: mpi-job-config
        dnsPolicy: ClusterFirst
        hostname: backoff-launcher
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        subdomain: backoff
        terminationGracePeriodSeconds: 30
        volumes:
        - name: ssh-auth
          secret:
            defaultMode: 384
            items:
            - key: ssh-privatekey
              path: id_rsa
            - key: ssh-publickey
              path: id_rsa.pub
            - key: ssh-publickey
              path: authorized_keys
            secretName: backoff-ssh
        - configMap:
            defaultMode: 420
            items:
            - key: hostfile
              mode: 292
              path: hostfile
            - key: discover_hosts.sh
              mode: 365
              path: discover_hosts.sh
            name: backoff-config
          name: mpi-job-config
  status:
    conditions:
    - lastProbeTime: "2026-12-29T23:42:50Z"
      lastTransitionTime: "2026-12-29T23:42:50Z"
      message: Job suspended
      reason: JobSuspended
      status: "True"
      type: Suspended
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "0"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:47Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: failed
    namespace: w722fmz
    uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/exit-code: "1"
          sandbox.batchlifecycle.dev/run-for: 300ms
        labels:
          batch.kubernetes.io/controller-uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
          batch.kubernetes.io/job-name: failed
          batchlifecycle.dev/gang: job-failed-o2rwec
          batchlifecycle.dev/pod-set: main
          controller-uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
          example.com/job: failed
          job-name: failed
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: "2026-12-29T23:42:47Z"
      lastTransitionTime: "2026-12-29T23:42:47Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-29T23:42:48Z"
      lastTransitionTime: "2026-12-29T23:42:48Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-vztzq on node w722fmz-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: FailureTarget
    - lastProbeTime: "2026-12-29T23:42:48Z"
      lastTransitionTime: "2026-12-29T23:42:48Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-vztzq on node w722fmz-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failed: 1
    ready: 0
    startTime: "2026-12-29T23:42:47Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:43Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: job
    namespace: w722fmz
    uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
          batch.kubernetes.io/job-name: job
          batchlifecycle.dev/gang: job-job-sqpzyl
          batchlifecycle.dev/pod-set: main
          controller-uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
          example.com/job: job
          job-name: job
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: high
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    conditions:
    - lastProbeTime: "2026-12-29T23:42:44Z"
      lastTransitionTime: "2026-12-29T23:42:44Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-29T23:42:44Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: a8491f89d410b08ff6b8ea07bff8105b160139be
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-29T23:42:45Z"
    generation: 2
    labels:
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: a8491f89d410b08ff6b8ea07bff8105b160139be
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0
    namespace: w722fmz
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: JobSet
      name: jobset
      uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
    uid: 6da78056-9799-47e5-875b-6baaae575b94
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 6da78056-9799-47e5-875b-6baaae575b94
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: a8491f89d410b08ff6b8ea07bff8105b160139be
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
          jobset.sigs.k8s.io/replicatedjob-name: workers
          jobset.sigs.k8s.io/replicatedjob-replicas: "1"
          jobset.sigs.k8s.io/restart-attempt: "0"
        labels:
          batch.kubernetes.io/controller-uid: 6da78056-9799-47e5-875b-6baaae575b94
          batch.kubernetes.io/job-name: jobset-workers-0
          batchlifecycle.dev/gang: jobset-jobset-umnirc
          batchlifecycle.dev/pod-set: workers
          controller-uid: 6da78056-9799-47e5-875b-6baaae575b94
          example.com/job: jobset
          job-name: jobset-workers-0
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: a8491f89d410b08ff6b8ea07bff8105b160139be
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
          jobset.sigs.k8s.io/replicatedjob-name: workers
          jobset.sigs.k8s.io/replicatedjob-replicas: "1"
          jobset.sigs.k8s.io/restart-attempt: "0"
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: high
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        subdomain: jobset
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    conditions:
    - lastProbeTime: "2026-12-29T23:42:45Z"
      lastTransitionTime: "2026-12-29T23:42:45Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-29T23:42:45Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-29T23:42:44Z"
    generation: 2
    labels:
      app: mpijob
    name: mpijob-launcher
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 3b14d421-edb1-4985-bdc7-304c89ac544e
    uid: 45799b67-e097-46dc-802e-5d506e881714
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 45799b67-e097-46dc-802e-5d506e881714
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 45799b67-e097-46dc-802e-5d506e881714
          batch.kubernetes.io/job-name: mpijob-launcher
          batchlifecycle.dev/gang: mpijob-mpijob-bshtd7
          batchlifecycle.dev/pod-set: launcher
          controller-uid: 45799b67-e097-46dc-802e-5d506e881714
          example.com/job: mpijob
          example.com/leader: "true"
          job-name: mpijob-launcher
          training.kubeflow.org/job-name: mpijob
          training.kubeflow.org/job-role: launcher
          training.kubeflow.org/operator-name: mpi-operator
        ownerReferences:
        - apiVersion: kubeflow.org/v2beta1
          blockOwnerDeletion: true
          controller: true
          kind: MPIJob
          name: mpijob
          uid: 3b14d421-edb1-4985-bdc7-304c89ac544e
      spec:
        containers:
        - env:
          - name: K_MPI_JOB_ROLE
            value: launcher
          - name: OMPI_MCA_orte_keep_fqdn_hostnames
            value: "true"
          - name: OMPI_MCA_orte_default_hostfile
            value: /etc/mpi/hostfile
          - name: OMPI_MCA_plm_rsh_args
            value: -o ConnectionAttempts=10
          - name: OMPI_MCA_orte_set_default_slots
            value: "1"
          - name: NVIDIA_VISIBLE_DEVICES
          - name: NVIDIA_DRIVER_CAPABILITIES
          image: simulated
          imagePullPolicy: Always
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /root/.ssh
            name: ssh-auth
          - mountPath: /etc/mpi
            name: mpi-job-config
        dnsPolicy: ClusterFirst
        hostname: mpijob-launcher
        restartPolicy: OnFailure
        schedulerName: default-scheduler
        securityContext: {}
        subdomain: mpijob
        terminationGracePeriodSeconds: 30
        volumes:
        - name: ssh-auth
          secret:
            defaultMode: 384
            items:
            - key: ssh-privatekey
              path: id_rsa
            - key: ssh-publickey
              path: id_rsa.pub
            - key: ssh-publickey
              path: authorized_keys
            secretName: mpijob-ssh
        - configMap:
            defaultMode: 420
            items:
            - key: hostfile
              mode: 292
              path: hostfile
            - key: discover_hosts.sh
              mode: 365
              path: discover_hosts.sh
            name: mpijob-config
          name: mpi-job-config
  status:
    active: 1
    conditions:
    - lastProbeTime: "2026-12-29T23:42:44Z"
      lastTransitionTime: "2026-12-29T23:42:44Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-29T23:42:44Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/paused: "true"
    creationTimestamp: "2026-12-29T23:42:48Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: paused
    namespace: w722fmz
    uid: eb762ffa-542a-468e-9895-74a28501a37e
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: eb762ffa-542a-468e-9895-74a28501a37e
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: eb762ffa-542a-468e-9895-74a28501a37e
          batch.kubernetes.io/job-name: paused
          batchlifecycle.dev/gang: job-paused-f6vh3a
          batchlifecycle.dev/pod-set: main
          controller-uid: eb762ffa-542a-468e-9895-74a28501a37e
          example.com/job: paused
          job-name: paused
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: "2026-12-29T23:42:48Z"
      lastTransitionTime: "2026-12-29T23:42:48Z"
      message: Job suspended
      reason: JobSuspended
      status: "True"
      type: Suspended
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: preempting
    namespace: w722fmz
    uid: 788a49e2-def5-4417-a17c-541e723429dd
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 788a49e2-def5-4417-a17c-541e723429dd
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 788a49e2-def5-4417-a17c-541e723429dd
          batch.kubernetes.io/job-name: preempting
          controller-uid: 788a49e2-def5-4417-a17c-541e723429dd
          example.com/job: preempting
          job-name: preempting
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "8"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: medium
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: "2026-12-29T23:42:49Z"
      lastTransitionTime: "2026-12-29T23:42:49Z"
      message: Job suspended
      reason: JobSuspended
      status: "True"
      type: Suspended
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: queued
    namespace: w722fmz
    uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
          batch.kubernetes.io/job-name: queued
          controller-uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
          example.com/job: queued
          job-name: queued
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "8"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: "2026-12-29T23:42:49Z"
      lastTransitionTime: "2026-12-29T23:42:49Z"
      message: Job suspended
      reason: JobSuspended
      status: "True"
      type: Suspended
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: starting
    namespace: w722fmz
    uid: c4d7d631-615f-48e0-a483-51d17b767632
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: c4d7d631-615f-48e0-a483-51d17b767632
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: c4d7d631-615f-48e0-a483-51d17b767632
          batch.kubernetes.io/job-name: starting
          batchlifecycle.dev/gang: job-starting-mcr4yq
          batchlifecycle.dev/pod-set: main
          controller-uid: c4d7d631-615f-48e0-a483-51d17b767632
          example.com/job: starting
          job-name: starting
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: high
        restartPolicy: Never
        schedulerName: default-scheduler
        schedulingGates:
        - name: example.com/spec
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    conditions:
    - lastProbeTime: "2026-12-29T23:42:49Z"
      lastTransitionTime: "2026-12-29T23:42:49Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 0
    startTime: "2026-12-29T23:42:49Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: stopping
    namespace: w722fmz
    uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/never-terminate: "true"
        labels:
          batch.kubernetes.io/controller-uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
          batch.kubernetes.io/job-name: stopping
          batchlifecycle.dev/gang: job-stopping-knchz2
          batchlifecycle.dev/pod-set: main
          controller-uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
          example.com/job: stopping
          job-name: stopping
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "8"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 3600
  status:
    conditions:
    - lastProbeTime: "2026-12-29T23:42:49Z"
      lastTransitionTime: "2026-12-29T23:42:49Z"
      message: Job suspended
      reason: JobSuspended
      status: "True"
      type: Suspended
    ready: 0
    terminating: 1
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:46Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: succeeded
    namespace: w722fmz
    uid: 716d811a-5940-4f89-8e36-49f3066d9efc
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 716d811a-5940-4f89-8e36-49f3066d9efc
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/run-for: 100ms
        labels:
          batch.kubernetes.io/controller-uid: 716d811a-5940-4f89-8e36-49f3066d9efc
          batch.kubernetes.io/job-name: succeeded
          batchlifecycle.dev/gang: job-succeeded-agmg7m
          batchlifecycle.dev/pod-set: main
          controller-uid: 716d811a-5940-4f89-8e36-49f3066d9efc
          example.com/job: succeeded
          job-name: succeeded
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: main
          resources:
            limits:
              nvidia.com/gpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    completionTime: "2026-12-29T23:42:47Z"
    conditions:
    - lastProbeTime: "2026-12-29T23:42:46Z"
      lastTransitionTime: "2026-12-29T23:42:46Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-29T23:42:47Z"
      lastTransitionTime: "2026-12-29T23:42:47Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2026-12-29T23:42:47Z"
      lastTransitionTime: "2026-12-29T23:42:47Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2026-12-29T23:42:46Z"
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 4
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: backoff
    namespace: w722fmz
    uid: 7582f24f-36ec-49d3-85a7-667b202736e9
  spec:
    launcherCreationPolicy: AtStartup
    mpiImplementation: OpenMPI
    mpiReplicaSpecs:
      Launcher:
        replicas: 1
        template:
          metadata:
            annotations:
              batchlifecycle.dev/launcher-revision: lu7pcounoezo4v5u
            labels:
              example.com/job: backoff
              example.com/leader: "true"
          spec:
            containers:
            - image: simulated
              name: main
              resources: {}
      Worker:
        replicas: 1
        template:
          metadata:
            annotations: {}
            labels:
              example.com/job: backoff
          spec:
            containers:
            - image: simulated
              name: main
              resources:
                limits:
                  nvidia.com/gpu: "1"
    runLauncherAsWorker: false
    runPolicy:
      backoffLimit: 2147483647
      suspend: true
    slotsPerWorker: 1
    sshAuthMountPath: /root/.ssh
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:49Z"
      lastUpdateTime: "2026-12-29T23:42:49Z"
      message: MPIJob w722fmz/backoff is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-29T23:42:50Z"
      lastUpdateTime: "2026-12-29T23:42:50Z"
      message: MPIJob suspended
      reason: MPIJobSuspended
      status: "True"
      type: Suspended
    - lastTransitionTime: "2026-12-29T23:42:50Z"
      lastUpdateTime: "2026-12-29T23:42:50Z"
      message: MPIJob w722fmz/backoff is suspended.
      reason: MPIJobSuspended
      status: "False"
      type: Running
    replicaStatuses:
      Launcher: {}
      Worker: {}
    startTime: "2026-12-29T23:42:49Z"
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:44Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: mpijob
    namespace: w722fmz
    uid: 3b14d421-edb1-4985-bdc7-304c89ac544e
  spec:
    launcherCreationPolicy: AtStartup
    mpiImplementation: OpenMPI
    mpiReplicaSpecs:
      Launcher:
        replicas: 1
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
            labels:
              batchlifecycle.dev/gang: mpijob-mpijob-bshtd7
              batchlifecycle.dev/pod-set: launcher
              example.com/job: mpijob
              example.com/leader: "true"
          spec:
            containers:
            - image: simulated
              name: main
              resources: {}
      Worker:
        replicas: 1
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
            labels:
              batchlifecycle.dev/gang: mpijob-mpijob-bshtd7
              batchlifecycle.dev/pod-set: worker
              example.com/job: mpijob
          spec:
            containers:
            - image: simulated
              name: main
              resources:
                limits:
                  nvidia.com/gpu: "1"
            priorityClassName: high
    runLauncherAsWorker: false
    runPolicy:
      backoffLimit: 2147483647
      suspend: false
    slotsPerWorker: 1
    sshAuthMountPath: /root/.ssh
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:44Z"
      lastUpdateTime: "2026-12-29T23:42:44Z"
      message: MPIJob w722fmz/mpijob is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-29T23:42:44Z"
      lastUpdateTime: "2026-12-29T23:42:44Z"
      message: MPIJob resumed
      reason: MPIJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-29T23:42:44Z"
      lastUpdateTime: "2026-12-29T23:42:44Z"
      message: MPIJob w722fmz/mpijob is running.
      reason: MPIJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Launcher:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-29T23:42:44Z"
- apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:44Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: pytorchjob
    namespace: w722fmz
    uid: e1e55385-f31b-4e4a-a6b3-3f809ad8e0ae
  spec:
    pytorchReplicaSpecs:
      Master:
        replicas: 1
        restartPolicy: Never
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
            labels:
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-swkcrp
              batchlifecycle.dev/pod-set: master
              example.com/job: pytorchjob
              example.com/leader: "true"
          spec:
            containers:
            - image: simulated
              name: pytorch
              resources: {}
      Worker:
        replicas: 1
        restartPolicy: Never
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
            labels:
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-swkcrp
              batchlifecycle.dev/pod-set: worker
              example.com/job: pytorchjob
          spec:
            containers:
            - image: simulated
              name: pytorch
              resources:
                limits:
                  nvidia.com/gpu: "1"
            priorityClassName: high
    runPolicy:
      backoffLimit: 2147483647
      suspend: false
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:44Z"
      lastUpdateTime: "2026-12-29T23:42:44Z"
      message: PyTorchJob pytorchjob is created.
      reason: PyTorchJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-29T23:42:44Z"
      lastUpdateTime: "2026-12-29T23:42:44Z"
      message: PyTorchJob pytorchjob is resumed.
      reason: PyTorchJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-29T23:42:44Z"
      lastUpdateTime: "2026-12-29T23:42:44Z"
      message: PyTorchJob pytorchjob is running.
      reason: PyTorchJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Master:
        active: 1
        selector: training.kubeflow.org/job-name=pytorchjob,training.kubeflow.org/operator-name=pytorchjob-controller,training.kubeflow.org/replica-type=master
      Worker:
        active: 1
        selector: training.kubeflow.org/job-name=pytorchjob,training.kubeflow.org/operator-name=pytorchjob-controller,training.kubeflow.org/replica-type=worker
    startTime: "2026-12-29T23:42:44Z"
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:44Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: tfjob
    namespace: w722fmz
    uid: aa57d67f-4572-4df0-aae2-dd68394f649b
  spec:
    runPolicy:
      backoffLimit: 2147483647
      suspend: false
    tfReplicaSpecs:
      Chief:
        replicas: 1
        restartPolicy: Never
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
            labels:
              batchlifecycle.dev/gang: tfjob-tfjob-vgirce
              batchlifecycle.dev/pod-set: chief
              example.com/job: tfjob
              example.com/leader: "true"
          spec:
            containers:
            - image: simulated
              name: tensorflow
              resources: {}
      Worker:
        replicas: 1
        restartPolicy: Never
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
            labels:
              batchlifecycle.dev/gang: tfjob-tfjob-vgirce
              batchlifecycle.dev/pod-set: worker
              example.com/job: tfjob
          spec:
            containers:
            - image: simulated
              name: tensorflow
              resources:
                limits:
                  nvidia.com/gpu: "1"
            priorityClassName: high
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:44Z"
      lastUpdateTime: "2026-12-29T23:42:44Z"
      message: TFJob tfjob is created.
      reason: TFJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-29T23:42:45Z"
      lastUpdateTime: "2026-12-29T23:42:45Z"
      message: TFJob tfjob is resumed.
      reason: TFJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-29T23:42:45Z"
      lastUpdateTime: "2026-12-29T23:42:45Z"
      message: TFJob w722fmz/tfjob is running.
      reason: TFJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Chief:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-29T23:42:45Z"
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-29T23:42:45Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: jobset
    namespace: w722fmz
    uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
  spec:
    network:
      enableDNSHostnames: true
      publishNotReadyAddresses: true
    replicatedJobs:
    - groupName: default
      name: workers
      replicas: 1
      template:
        metadata: {}
        spec:
          backoffLimit: 0
          completionMode: Indexed
          completions: 1
          parallelism: 1
          template:
            metadata:
              annotations:
                batchlifecycle.dev/attempt: "1"
                batchlifecycle.dev/max-grace-seconds: "60"
              labels:
                batchlifecycle.dev/gang: jobset-jobset-umnirc
                batchlifecycle.dev/pod-set: workers
                example.com/job: jobset
            spec:
              containers:
              - image: simulated
                name: main
                resources:
                  limits:
                    nvidia.com/gpu: "1"
              priorityClassName: high
              restartPolicy: Never
    startupPolicy:
      startupPolicyOrder: AnyOrder
    successPolicy:
      operator: All
    suspend: false
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:45Z"
      message: jobset is resumed
      reason: ResumeJobs
      status: "False"
      type: Suspended
    replicatedJobsStatus:
    - active: 1
      failed: 0
      name: workers
      ready: 1
      succeeded: 0
      suspended: 0
    restarts: 0
- apiVersion: scheduling.x-k8s.io/v1alpha1
  kind: PodGroup
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/own-backoff-limit: ""
    creationTimestamp: "2026-12-29T23:42:45Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: podgroup
    namespace: w722fmz
    uid: 5126bfad-bc6c-417a-b66c-42e038601aed
  spec:
    minMember: 2
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/submitter: '{"username":"admin","uid":"admin","groups":["system:masters","system:authenticated"],"extra":{}}'
    creationTimestamp: "2026-12-29T23:42:45Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: appwrapper-v1beta1
    namespace: w722fmz
    uid: f73f0219-1035-438c-8ea6-7e77c31eaba5
  spec:
    resources:
      GenericItems:
      - completionstatus: Complete
        generictemplate:
          apiVersion: batch/v1
          kind: Job
          metadata:
            name: appwrapper-v1beta1
          spec:
            completions: 1
            parallelism: 1
            template:
              metadata:
                labels:
                  example.com/job: appwrapper-v1beta1
              spec:
                containers:
                - image: simulated
                  name: main
                  resources:
                    limits:
                      nvidia.com/gpu: "1"
                priorityClassName: high
                restartPolicy: Never
    schedulingSpec:
      minAvailable: 1
  status:
    Succeeded: 0
    canrun: true
    conditions:
    - lastTransitionMicroTime: "2026-12-29T23:42:45.977553Z"
      lastUpdateMicroTime: "2026-12-29T23:42:45.977553Z"
      message: 'attempt 1: 1 pod placed on 1 node'
      reason: Admitted
      status: "True"
      type: Dispatched
    - lastTransitionMicroTime: "2026-12-29T23:42:46.036796Z"
      lastUpdateMicroTime: "2026-12-29T23:42:46.036796Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: Running
    controllerfirstdispatchtimestamp: "2026-12-29T23:42:45.930201Z"
    controllerfirsttimestamp: "2026-12-29T23:42:45.902412Z"
    failed: 0
    isdispatched: true
    message: attempt 1 runs with 1 pod
    numberOfRequeueings: 0
    pending: 0
    queuejobstate: Running
    requeueingTimeInSeconds: 600
    running: 1
    state: Running
    systempriority: 1000
    template: 1
    totalcpu: 0
    totalgpu: 1
    totalmemory: 0
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/submitter: '{"username":"admin","uid":"admin","groups":["system:masters","system:authenticated"],"extra":{}}'
    creationTimestamp: "2026-12-29T23:42:46Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: w722fmz
    name: appwrapper-v1beta2
    namespace: w722fmz
    uid: f616a90d-1a0a-4ce1-935b-b74b985da0f1
  spec:
    components:
    - template:
        apiVersion: batch/v1
        kind: Job
        metadata:
          name: appwrapper-v1beta2
        spec:
          completions: 1
          parallelism: 1
          template:
            metadata:
              labels:
                example.com/job: appwrapper-v1beta2
            spec:
              containers:
              - image: simulated
                name: main
                resources:
                  limits:
                    nvidia.com/gpu: "1"
              priorityClassName: high
              restartPolicy: Never
    managedBy: batchlifecycle.dev/manager
  status:
    componentStatus:
    - apiVersion: batch/v1
      kind: Job
      name: appwrapper-v1beta2
      podSets:
      - path: template.spec.template
        replicas: 1
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:46Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: QuotaReserved
    - lastTransitionTime: "2026-12-29T23:42:46Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: ResourcesDeployed
    - lastTransitionTime: "2026-12-29T23:42:46Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: PodsReady
    - lastTransitionTime: "2026-12-29T23:42:46Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "False"
      type: Unhealthy
    - lastTransitionTime: "2026-12-29T23:42:46Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "False"
      type: DeletingResources
    phase: Running
    resettingCount: 0
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:45Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta1-
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batch.kubernetes.io/controller-uid: 79006ff6-5a3e-4798-8c7e-ab1184fc3dcd
      batch.kubernetes.io/job-name: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eucval
      batchlifecycle.dev/pod-set: job
      controller-uid: 79006ff6-5a3e-4798-8c7e-ab1184fc3dcd
      example.com/job: appwrapper-v1beta1
      job-name: appwrapper-v1beta1
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1-hpr4h
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta1
      uid: 79006ff6-5a3e-4798-8c7e-ab1184fc3dcd
    uid: d719ab24-fb09-4779-9359-e1620e24ebf0
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4gft9
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-4gft9
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:46Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:46Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:46Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:46Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:46Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta2-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 4befb662-5195-4861-9b62-df0bed2478b1
      batch.kubernetes.io/job-name: appwrapper-v1beta2
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-5vbtgi
      batchlifecycle.dev/pod-set: job
      controller-uid: 4befb662-5195-4861-9b62-df0bed2478b1
      example.com/job: appwrapper-v1beta2
      job-name: appwrapper-v1beta2
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2-5s979
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta2
      uid: 4befb662-5195-4861-9b62-df0bed2478b1
    uid: b6913f06-159b-4290-84ec-a77551fa31de
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-74d48
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-74d48
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:46Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:46Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:46Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:46Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      sandbox.batchlifecycle.dev/exit-code: "1"
      sandbox.batchlifecycle.dev/run-for: 300ms
    creationTimestamp: "2026-12-29T23:42:47Z"
    generateName: failed-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
      batch.kubernetes.io/job-name: failed
      batchlifecycle.dev/gang: job-failed-o2rwec
      batchlifecycle.dev/pod-set: main
      controller-uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
      example.com/job: failed
      job-name: failed
    name: failed-vztzq
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: failed
      uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
    uid: e98d8212-7606-4ec3-bd94-04eac90ade85
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-nn8bn
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-nn8bn
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:47Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:47Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2026-12-29T23:42:47Z"
          startedAt: null
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:47Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:44Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: job-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
      batch.kubernetes.io/job-name: job
      batchlifecycle.dev/gang: job-job-sqpzyl
      batchlifecycle.dev/pod-set: main
      controller-uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
      example.com/job: job
      job-name: job
    name: job-tln8v
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: job
      uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
    uid: d66fc371-8da4-443b-890f-945e27960b74
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-48kkf
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-48kkf
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:44Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:44Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "0"
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: a8491f89d410b08ff6b8ea07bff8105b160139be
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-29T23:42:45Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: jobset-workers-0-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6da78056-9799-47e5-875b-6baaae575b94
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: jobset-workers-0
      batchlifecycle.dev/gang: jobset-jobset-umnirc
      batchlifecycle.dev/pod-set: workers
      controller-uid: 6da78056-9799-47e5-875b-6baaae575b94
      example.com/job: jobset
      job-name: jobset-workers-0
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: a8491f89d410b08ff6b8ea07bff8105b160139be
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0-0-967ln
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: jobset-workers-0
      uid: 6da78056-9799-47e5-875b-6baaae575b94
    uid: db66b9e5-5a38-4180-8259-cabbb8e9ea33
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
      image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jml8g
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: jobset-workers-0-0
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: jobset
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-jml8g
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:44Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: mpijob-launcher-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 45799b67-e097-46dc-802e-5d506e881714
      batch.kubernetes.io/job-name: mpijob-launcher
      batchlifecycle.dev/gang: mpijob-mpijob-bshtd7
      batchlifecycle.dev/pod-set: launcher
      controller-uid: 45799b67-e097-46dc-802e-5d506e881714
      example.com/job: mpijob
      example.com/leader: "true"
      job-name: mpijob-launcher
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: launcher
      training.kubeflow.org/operator-name: mpi-operator
    name: mpijob-launcher-6vrcr
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: mpijob-launcher
      uid: 45799b67-e097-46dc-802e-5d506e881714
    uid: 10c9b20f-30a9-4311-a9f7-19be9dfd8926
  spec:
    containers:
    - env:
      - name: K_MPI_JOB_ROLE
        value: launcher
      - name: OMPI_MCA_orte_keep_fqdn_hostnames
        value: "true"
      - name: OMPI_MCA_orte_default_hostfile
        value: /etc/mpi/hostfile
      - name: OMPI_MCA_plm_rsh_args
        value: -o ConnectionAttempts=10
      - name: OMPI_MCA_orte_set_default_slots
        value: "1"
      - name: NVIDIA_VISIBLE_DEVICES
      - name: NVIDIA_DRIVER_CAPABILITIES
      image: simulated
      imagePullPolicy: Always
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /root/.ssh
        name: ssh-auth
      - mountPath: /etc/mpi
        name: mpi-job-config
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-dcw4h
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-launcher
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: OnFailure
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: mpijob
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: ssh-auth
      secret:
        defaultMode: 384
        items:
        - key: ssh-privatekey
          path: id_rsa
        - key: ssh-publickey
          path: id_rsa.pub
        - key: ssh-publickey
          path: authorized_keys
        secretName: mpijob-ssh
    - configMap:
        defaultMode: 420
        items:
        - key: hostfile
          mode: 292
          path: hostfile
        - key: discover_hosts.sh
          mode: 365
          path: discover_hosts.sh
        name: mpijob-config
      name: mpi-job-config
    - name: kube-api-access-dcw4h
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:44Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:44Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:44Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: mpijob-mpijob-bshtd7
      batchlifecycle.dev/pod-set: worker
      example.com/job: mpijob
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: worker
      training.kubeflow.org/operator-name: mpi-operator
      training.kubeflow.org/replica-index: "0"
    name: mpijob-worker-0
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 3b14d421-edb1-4985-bdc7-304c89ac544e
    uid: 9d51837f-5281-4999-bac3-bf665338d2af
  spec:
    containers:
    - command:
      - /usr/sbin/sshd
      - -De
      env:
      - name: K_MPI_JOB_ROLE
        value: worker
      image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /root/.ssh
        name: ssh-auth
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-ph9g7
        readOnly: true
    dnsConfig:
      searches:
      - mpijob.w722fmz.svc.cluster.local
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-worker-0
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: mpijob
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: ssh-auth
      secret:
        defaultMode: 384
        items:
        - key: ssh-privatekey
          path: id_rsa
        - key: ssh-publickey
          path: id_rsa.pub
        - key: ssh-publickey
          path: authorized_keys
        secretName: mpijob-ssh
    - name: kube-api-access-ph9g7
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:44Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:44Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:45Z"
    generateName: podgroup-
    generation: 2
    labels:
      batchlifecycle.dev/gang: podgroup-podgroup-m6jqmq
      batchlifecycle.dev/pod-set: group-zmz6py
      example.com/job: podgroup
      scheduling.x-k8s.io/pod-group: podgroup
    name: podgroup-bzxcg
    namespace: w722fmz
    uid: 0ae50587-b798-4281-ac77-7ef5a6d1b190
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-d5kbp
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-d5kbp
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 0
          finishedAt: "2026-12-29T23:42:45Z"
          startedAt: null
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:45Z"
    generateName: podgroup-
    generation: 2
    labels:
      batchlifecycle.dev/gang: podgroup-podgroup-m6jqmq
      batchlifecycle.dev/pod-set: group-zmz6py
      example.com/job: podgroup
      scheduling.x-k8s.io/pod-group: podgroup
    name: podgroup-vkw6k
    namespace: w722fmz
    uid: a7ce82fb-1095-4cc0-9d9c-ccd1d927dd2c
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pvcfw
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-pvcfw
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:44Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-swkcrp
      batchlifecycle.dev/pod-set: master
      example.com/job: pytorchjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: master
    name: pytorchjob-master-0
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: e1e55385-f31b-4e4a-a6b3-3f809ad8e0ae
    uid: 6ce769a5-d6c5-4d85-b3aa-79ba75832693
  spec:
    containers:
    - env:
      - name: PYTHONUNBUFFERED
        value: "1"
      - name: MASTER_PORT
        value: "23456"
      - name: PET_MASTER_PORT
        value: "23456"
      - name: MASTER_ADDR
        value: pytorchjob-master-0
      - name: PET_MASTER_ADDR
        value: pytorchjob-master-0
      - name: WORLD_SIZE
        value: "2"
      - name: RANK
        value: "0"
      - name: PET_NODE_RANK
        value: "0"
      - name: PET_NPROC_PER_NODE
        value: auto
      - name: PET_NNODES
        value: "2"
      image: simulated
      imagePullPolicy: Always
      name: pytorch
      ports:
      - containerPort: 23456
        name: pytorchjob-port
        protocol: TCP
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vwk4w
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-vwk4w
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: pytorch
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:44Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:44Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:44Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-swkcrp
      batchlifecycle.dev/pod-set: worker
      example.com/job: pytorchjob
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: pytorchjob-worker-0
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: e1e55385-f31b-4e4a-a6b3-3f809ad8e0ae
    uid: 4d77dbb5-a19c-44b7-b3d7-ddd314403ab4
  spec:
    containers:
    - env:
      - name: PYTHONUNBUFFERED
        value: "1"
      - name: MASTER_PORT
        value: "23456"
      - name: PET_MASTER_PORT
        value: "23456"
      - name: MASTER_ADDR
        value: pytorchjob-master-0
      - name: PET_MASTER_ADDR
        value: pytorchjob-master-0
      - name: WORLD_SIZE
        value: "2"
      - name: RANK
        value: "1"
      - name: PET_NODE_RANK
        value: "1"
      - name: PET_NPROC_PER_NODE
        value: auto
      - name: PET_NNODES
        value: "2"
      image: simulated
      imagePullPolicy: Always
      name: pytorch
      ports:
      - containerPort: 23456
        name: pytorchjob-port
        protocol: TCP
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2hxcc
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - command:
      - sh
      - -c
      - err=1;for i in $(seq 0); do if nslookup pytorchjob-master-0; then err=0 &&
        break; fi;echo waiting for master; sleep 2; done; exit $err
      image: simulated
      imagePullPolicy: IfNotPresent
      name: init-pytorch
      resources:
        limits:
          cpu: 100m
          memory: 20Mi
        requests:
          cpu: 50m
          memory: 10Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2hxcc
        readOnly: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-2hxcc
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:44Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: pytorch
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:44Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-29T23:42:44Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:49Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: starting-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: c4d7d631-615f-48e0-a483-51d17b767632
      batch.kubernetes.io/job-name: starting
      batchlifecycle.dev/gang: job-starting-mcr4yq
      batchlifecycle.dev/pod-set: main
      controller-uid: c4d7d631-615f-48e0-a483-51d17b767632
      example.com/job: starting
      job-name: starting
    name: starting-52qtr
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: starting
      uid: c4d7d631-615f-48e0-a483-51d17b767632
    uid: cf030a8b-ce2a-48f5-8b68-3e8e3280dd41
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-frk6h
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    schedulingGates:
    - name: example.com/spec
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-frk6h
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:49Z"
      message: Scheduling is blocked due to non-empty scheduling gates
      reason: SchedulingGated
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      sandbox.batchlifecycle.dev/never-terminate: "true"
    creationTimestamp: "2026-12-29T23:42:49Z"
    deletionGracePeriodSeconds: 60
    deletionTimestamp: "2026-12-29T23:43:49Z"
    generateName: stopping-
    generation: 2
    labels:
      batch.kubernetes.io/controller-uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
      batch.kubernetes.io/job-name: stopping
      batchlifecycle.dev/gang: job-stopping-knchz2
      batchlifecycle.dev/pod-set: main
      controller-uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
      example.com/job: stopping
      job-name: stopping
    name: stopping-w7xb9
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: stopping
      uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
    uid: 9eee87fd-dfdc-4b1f-8c96-1138d590b3f5
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "8"
        requests:
          nvidia.com/gpu: "8"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-k7h4p
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 60
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-k7h4p
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:49Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:49Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:49Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:49Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      sandbox.batchlifecycle.dev/run-for: 100ms
    creationTimestamp: "2026-12-29T23:42:46Z"
    generateName: succeeded-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 716d811a-5940-4f89-8e36-49f3066d9efc
      batch.kubernetes.io/job-name: succeeded
      batchlifecycle.dev/gang: job-succeeded-agmg7m
      batchlifecycle.dev/pod-set: main
      controller-uid: 716d811a-5940-4f89-8e36-49f3066d9efc
      example.com/job: succeeded
      job-name: succeeded
    name: succeeded-fxk4h
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: succeeded
      uid: 716d811a-5940-4f89-8e36-49f3066d9efc
    uid: d657b37e-9d5b-4cdf-8a29-5b26cab1ce86
  spec:
    containers:
    - image: simulated
      imagePullPolicy: Always
      name: main
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-lbsb6
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-lbsb6
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:46Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:46Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 0
          finishedAt: "2026-12-29T23:42:46Z"
          startedAt: null
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:46Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:45Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-vgirce
      batchlifecycle.dev/pod-set: chief
      example.com/job: tfjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: chief
    name: tfjob-chief-0
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: aa57d67f-4572-4df0-aae2-dd68394f649b
    uid: 46231103-7dd2-49df-a28b-6671a6d1f500
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.w722fmz.svc:2222"],"worker":["tfjob-worker-0.w722fmz.svc:2222"]},"task":{"type":"chief","index":0},"environment":"cloud"}'
      image: simulated
      imagePullPolicy: Always
      name: tensorflow
      ports:
      - containerPort: 2222
        name: tfjob-port
        protocol: TCP
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-n7c2s
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-n7c2s
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: tensorflow
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-29T23:42:45Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-vgirce
      batchlifecycle.dev/pod-set: worker
      example.com/job: tfjob
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: tfjob-worker-0
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: aa57d67f-4572-4df0-aae2-dd68394f649b
    uid: fa363e60-4025-42c7-84df-12bd2597a74d
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.w722fmz.svc:2222"],"worker":["tfjob-worker-0.w722fmz.svc:2222"]},"task":{"type":"worker","index":0},"environment":"cloud"}'
      image: simulated
      imagePullPolicy: Always
      name: tensorflow
      ports:
      - containerPort: 2222
        name: tfjob-port
        protocol: TCP
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-bnts6
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: w722fmz-0
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-bnts6
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T23:42:45Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: tensorflow
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T23:42:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T23:42:45Z"
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:45Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta1-eucval
    namespace: w722fmz
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: f73f0219-1035-438c-8ea6-7e77c31eaba5
    uid: 61678873-ea4b-4e68-bc27-a090882262e0
  spec:
    fingerprint: 4w564sqk5zdw6tht
    job:
      apiVersion: workload.codeflare.dev/v1beta1
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: f73f0219-1035-438c-8ea6-7e77c31eaba5
    podSets:
    - constraints:
        containers:
        - name: job
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        appwrapper.mcad.ibm.com: appwrapper-v1beta1
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eucval
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta1
        resourceName: appwrapper-v1beta1
      name: job
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:45.902412Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:45.930201Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:46.036796Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:46Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta2-5vbtgi
    namespace: w722fmz
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: f616a90d-1a0a-4ce1-935b-b74b985da0f1
    uid: af8de55b-ef82-43e0-bcdc-2738213928bb
  spec:
    fingerprint: eh2au3t2htue2vcs
    job:
      apiVersion: workload.codeflare.dev/v1beta2
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: f616a90d-1a0a-4ce1-935b-b74b985da0f1
    podSets:
    - constraints:
        containers:
        - name: job
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-5vbtgi
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta2
        workload.codeflare.dev/appwrapper: appwrapper-v1beta2
      name: job
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:46.171273Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:46.194593Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:46.310870Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:47Z"
    generation: 4
    name: job-failed-o2rwec
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: failed
      uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
    uid: ad0cb2ce-6c6c-4bfb-b466-34f8c5286c06
  spec:
    fingerprint: 6cotrcueki53a4jv
    job:
      apiVersion: batch/v1
      kind: Job
      name: failed
      uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
        batch.kubernetes.io/job-name: failed
        batchlifecycle.dev/gang: job-failed-o2rwec
        batchlifecycle.dev/pod-set: main
        controller-uid: 3aa8991d-b2b2-4b86-8aa8-e7e5a8a6d0d1
        example.com/job: failed
        job-name: failed
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:47.595549Z"
  status:
    activeSeconds: 0
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:48Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-vztzq on node w722fmz-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T23:42:48Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-vztzq on node w722fmz-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failures: 1
    finishedAt: "2026-12-29T23:42:48.060442Z"
    history:
    - admittedAt: "2026-12-29T23:42:47.612888Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-29T23:42:47Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: w722fmz-1
        pod: failed-vztzq
        startedAt: "2026-12-29T23:42:47Z"
      message: 'pod failed-vztzq on node w722fmz-1 failed: container main exited with
        code 1 (failure 1, backoffLimit 0)'
      nodes:
      - w722fmz-1
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-29T23:42:47.694948Z"
      stoppedAt: "2026-12-29T23:42:48.010598Z"
    limits:
      backoffLimit:
        source: Job
        value: 0
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      stop:
        at: "2026-12-29T23:42:48.010598Z"
        message: 'gave up after 1 failure in 1 attempt: pod failed-vztzq on node w722fmz-1
          failed: container main exited with code 1 (failure 1, backoffLimit 0)'
        next: Failed
        reason: BackoffLimitExceeded
    message: 'gave up after 1 failure in 1 attempt: pod failed-vztzq on node w722fmz-1
      failed: container main exited with code 1 (failure 1, backoffLimit 0)'
    phase: Failed
    preemptions: 0
    reason: BackoffLimitExceeded
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:44Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: job-job-sqpzyl
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: job
      uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
    uid: 36643338-8436-4aff-981e-8547f2bdbf9f
  spec:
    fingerprint: frgjezvv5fl6g6rb
    job:
      apiVersion: batch/v1
      kind: Job
      name: job
      uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
        batch.kubernetes.io/job-name: job
        batchlifecycle.dev/gang: job-job-sqpzyl
        batchlifecycle.dev/pod-set: main
        controller-uid: 138ec6ad-2a0d-45b4-af8d-1f9e635b6605
        example.com/job: job
        job-name: job
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:43.985300Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:44.011802Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:44.102043Z"
    limits:
      backoffLimit:
        source: Job
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:48Z"
    generation: 5
    name: job-paused-f6vh3a
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: paused
      uid: eb762ffa-542a-468e-9895-74a28501a37e
    uid: 911fe1d7-6b30-4059-9134-a9337e3eb8a7
  spec:
    fingerprint: zxqsqfoove5b5fmi
    job:
      apiVersion: batch/v1
      kind: Job
      name: paused
      uid: eb762ffa-542a-468e-9895-74a28501a37e
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: eb762ffa-542a-468e-9895-74a28501a37e
        batch.kubernetes.io/job-name: paused
        batchlifecycle.dev/gang: job-paused-f6vh3a
        batchlifecycle.dev/pod-set: main
        controller-uid: eb762ffa-542a-468e-9895-74a28501a37e
        example.com/job: paused
        job-name: paused
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:48.660545Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:48.676505Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: w722fmz-1
        pod: paused-8gmkl
        startedAt: "2026-12-29T23:42:48Z"
      message: paused after 0s of run time, by the annotation batchlifecycle.dev/paused
        or a wrapper's suspend
      nodes:
      - w722fmz-1
      number: 1
      reason: Paused
      runningAt: "2026-12-29T23:42:48.764793Z"
      stoppedAt: "2026-12-29T23:42:48.895909Z"
    limits:
      backoffLimit:
        source: Job
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: paused after 0s of run time, by the annotation batchlifecycle.dev/paused
      or a wrapper's suspend
    phase: Paused
    preemptions: 0
    reason: Paused
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 2
    name: job-preempting-sa2efj
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: preempting
      uid: 788a49e2-def5-4417-a17c-541e723429dd
    uid: 23160e82-40f2-4cbb-9b25-44a8ca9bfcfa
  spec:
    fingerprint: z2pthxkkfbdnugm2
    job:
      apiVersion: batch/v1
      kind: Job
      name: preempting
      uid: 788a49e2-def5-4417-a17c-541e723429dd
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: 788a49e2-def5-4417-a17c-541e723429dd
        batch.kubernetes.io/job-name: preempting
        batchlifecycle.dev/gang: job-preempting-sa2efj
        batchlifecycle.dev/pod-set: main
        controller-uid: 788a49e2-def5-4417-a17c-541e723429dd
        example.com/job: preempting
        job-name: preempting
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 100
    priorityClassName: medium
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:49.702238Z"
  status:
    activeSeconds: 0
    attempts: 0
    failures: 0
    limits:
      backoffLimit:
        source: Job
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      inLine: true
      queuesAbove:
      - root
    message: room for 1 pod on 1 node is held while the gangs in its way stop; it
      evicts Job stopping
    outlook:
      position: 1
    phase: Queued
    preemptions: 0
    reason: Preempting
    reservation:
      nodes:
      - w722fmz-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 2
    name: job-queued-25fufk
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: queued
      uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
    uid: c9e46fe8-57c5-4d80-9812-2f87d1e32333
  spec:
    fingerprint: mlgnv3x65pk4fwei
    job:
      apiVersion: batch/v1
      kind: Job
      name: queued
      uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
        batch.kubernetes.io/job-name: queued
        batchlifecycle.dev/gang: job-queued-25fufk
        batchlifecycle.dev/pod-set: main
        controller-uid: 71e76ab1-dad0-48c5-817e-fa527e93ed03
        example.com/job: queued
        job-name: queued
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:49.907826Z"
  status:
    activeSeconds: 0
    attempts: 0
    failures: 0
    limits:
      backoffLimit:
        source: Job
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      inLine: true
      queuesAbove:
      - root
    message: 'needs 1 main pod with 8 nvidia.com/gpu; there is room for 0 (for one
      more: 3 Insufficient nvidia.com/gpu); it waits for AppWrapper appwrapper-v1beta2,
      which has no deadline'
    outlook:
      booking:
        nodes:
        - w722fmz-0
        podSets:
        - name: main
          nodeIndexes:
          - 0
      position: 2
    phase: Queued
    preemptions: 0
    reason: NoRoom
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:49Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 1
    name: job-starting-mcr4yq
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: starting
      uid: c4d7d631-615f-48e0-a483-51d17b767632
    uid: ad9d022b-8cd8-4aa7-b356-4dac99c8a452
  spec:
    fingerprint: crjvfkkrj5go4p32
    job:
      apiVersion: batch/v1
      kind: Job
      name: starting
      uid: c4d7d631-615f-48e0-a483-51d17b767632
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: c4d7d631-615f-48e0-a483-51d17b767632
        batch.kubernetes.io/job-name: starting
        batchlifecycle.dev/gang: job-starting-mcr4yq
        batchlifecycle.dev/pod-set: main
        controller-uid: c4d7d631-615f-48e0-a483-51d17b767632
        example.com/job: starting
        job-name: starting
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:49.033231Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:49.048132Z"
      nodes:
      - w722fmz-1
      number: 1
    limits:
      backoffLimit:
        source: Job
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: 'attempt 1: 1 pod placed on 1 node'
    phase: Starting
    placement:
      nodes:
      - w722fmz-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:49Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 3
    name: job-stopping-knchz2
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: stopping
      uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
    uid: 3da8d06a-9960-4605-8235-d958a106757f
  spec:
    fingerprint: c4kvybcq2dyvkto4
    job:
      apiVersion: batch/v1
      kind: Job
      name: stopping
      uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
        batch.kubernetes.io/job-name: stopping
        batchlifecycle.dev/gang: job-stopping-knchz2
        batchlifecycle.dev/pod-set: main
        controller-uid: 57ed923e-753e-435e-a0e8-5a84e7f9e49a
        example.com/job: stopping
        job-name: stopping
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:49.167761Z"
  status:
    activeSeconds: 1
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:49.185017Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: w722fmz-2
        pod: stopping-w7xb9
        startedAt: "2026-12-29T23:42:49Z"
      message: preempted by Job preempting, of priority 100 to its 0; this costs no
        retry
      nodes:
      - w722fmz-2
      number: 1
      reason: Preempted
      runningAt: "2026-12-29T23:42:49.269932Z"
      stoppedAt: "2026-12-29T23:42:49.733398Z"
    limits:
      backoffLimit:
        source: Job
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      stop:
        at: "2026-12-29T23:42:49.733398Z"
        message: preempted by Job preempting, of priority 100 to its 0; this costs
          no retry
        next: Queued
        reason: Preempted
    message: preempted by Job preempting, of priority 100 to its 0; this costs no
      retry
    phase: Stopping
    placement:
      nodes:
      - w722fmz-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 1
    reason: Preempted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:46Z"
    generation: 3
    name: job-succeeded-agmg7m
    namespace: w722fmz
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: succeeded
      uid: 716d811a-5940-4f89-8e36-49f3066d9efc
    uid: 85c73de4-c58f-454e-8626-df92f2fac373
  spec:
    fingerprint: qcczed4rd7xjqusu
    job:
      apiVersion: batch/v1
      kind: Job
      name: succeeded
      uid: 716d811a-5940-4f89-8e36-49f3066d9efc
    podSets:
    - constraints:
        containers:
        - name: main
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batch.kubernetes.io/controller-uid: 716d811a-5940-4f89-8e36-49f3066d9efc
        batch.kubernetes.io/job-name: succeeded
        batchlifecycle.dev/gang: job-succeeded-agmg7m
        batchlifecycle.dev/pod-set: main
        controller-uid: 716d811a-5940-4f89-8e36-49f3066d9efc
        example.com/job: succeeded
        job-name: succeeded
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:46.437293Z"
  status:
    activeSeconds: 1
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-29T23:42:47Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T23:42:47Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Succeeded
    failures: 0
    finishedAt: "2026-12-29T23:42:47.458767Z"
    history:
    - admittedAt: "2026-12-29T23:42:46.452876Z"
      members:
      - container: main
        exitCode: 0
        finishedAt: "2026-12-29T23:42:46Z"
        node: w722fmz-1
        pod: succeeded-fxk4h
        startedAt: "2026-12-29T23:42:46Z"
      message: succeeded after 1s of run time in 1 attempt
      nodes:
      - w722fmz-1
      number: 1
      reason: Completed
      runningAt: "2026-12-29T23:42:46.539366Z"
      stoppedAt: "2026-12-29T23:42:47.458767Z"
    limits:
      backoffLimit:
        source: Job
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Replace
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      stop:
        at: "2026-12-29T23:42:47.458767Z"
        message: succeeded after 1s of run time in 1 attempt
        next: Succeeded
        reason: Completed
    message: succeeded after 1s of run time in 1 attempt
    phase: Succeeded
    preemptions: 0
    reason: Completed
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:45Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: jobset-jobset-umnirc
    namespace: w722fmz
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      controller: true
      kind: JobSet
      name: jobset
      uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
    uid: 50cfd3af-7c18-4201-9e39-75414d8bff6f
  spec:
    fingerprint: oqcv445bzsbr3dex
    job:
      apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      name: jobset
      uid: ec16bfb9-6b57-4609-957d-0e59c3caae49
    podSets:
    - constraints:
        containers:
        - name: workers
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: jobset-jobset-umnirc
        batchlifecycle.dev/pod-set: workers
        example.com/job: jobset
        jobset.sigs.k8s.io/jobset-name: jobset
        jobset.sigs.k8s.io/replicatedjob-name: workers
      name: workers
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:45.246063Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:45.341316Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:45.502287Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: workers
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:49Z"
    generation: 7
    name: mpijob-backoff-dszvsr
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: backoff
      uid: 7582f24f-36ec-49d3-85a7-667b202736e9
    uid: 47a925d3-6871-4489-aa7f-71d8d92199af
  spec:
    fingerprint: 7njvtroghba2hubh
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: backoff
      uid: 7582f24f-36ec-49d3-85a7-667b202736e9
    podSets:
    - constraints:
        containers:
        - name: launcher
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: mpijob-backoff-dszvsr
        batchlifecycle.dev/pod-set: launcher
        example.com/job: backoff
        example.com/leader: "true"
        training.kubeflow.org/job-name: backoff
        training.kubeflow.org/job-role: launcher
        training.kubeflow.org/operator-name: mpi-operator
      name: launcher
    - constraints:
        containers:
        - name: worker
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: mpijob-backoff-dszvsr
        batchlifecycle.dev/pod-set: worker
        example.com/job: backoff
        training.kubeflow.org/job-name: backoff
        training.kubeflow.org/job-role: worker
        training.kubeflow.org/operator-name: mpi-operator
      name: worker
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:49.309036Z"
  status:
    activeSeconds: 1
    attempts: 1
    failures: 1
    history:
    - admittedAt: "2026-12-29T23:42:49.441626Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-29T23:42:50Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: w722fmz-1
        pod: backoff-worker-0
        startedAt: "2026-12-29T23:42:49Z"
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: w722fmz-0
        pod: backoff-launcher-r2v9x
        startedAt: "2026-12-29T23:42:49Z"
      message: 'pod backoff-worker-0 on node w722fmz-1 failed: container main exited
        with code 1 (failure 1, backoffLimit 6)'
      nodes:
      - w722fmz-1
      - w722fmz-0
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-29T23:42:49.606412Z"
      stoppedAt: "2026-12-29T23:42:50.064917Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      avoidNodes:
      - w722fmz-1
      queuesAbove:
      - root
      refundable:
        at: "2026-12-29T23:42:50.064917Z"
        attempt: 1
        failures: 1
        nodes:
        - w722fmz-0
        - w722fmz-1
        reportedBy: w722fmz-1
    message: 'pod backoff-worker-0 on node w722fmz-1 failed: container main exited
      with code 1 (failure 1, backoffLimit 6); back in line at 2026-12-29 23:43:52
      UTC'
    notBefore: "2026-12-29T23:43:52.686917Z"
    phase: Backoff
    preemptions: 0
    reason: MemberFailed
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:44Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: mpijob-mpijob-bshtd7
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 3b14d421-edb1-4985-bdc7-304c89ac544e
    uid: ab2b6c7d-888d-4b11-a9bf-3e6ab595bcbf
  spec:
    fingerprint: hwadmkmz2dmqbef5
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: mpijob
      uid: 3b14d421-edb1-4985-bdc7-304c89ac544e
    podSets:
    - constraints:
        containers:
        - name: launcher
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: mpijob-mpijob-bshtd7
        batchlifecycle.dev/pod-set: launcher
        example.com/job: mpijob
        example.com/leader: "true"
        training.kubeflow.org/job-name: mpijob
        training.kubeflow.org/job-role: launcher
        training.kubeflow.org/operator-name: mpi-operator
      name: launcher
    - constraints:
        containers:
        - name: worker
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: mpijob-mpijob-bshtd7
        batchlifecycle.dev/pod-set: worker
        example.com/job: mpijob
        training.kubeflow.org/job-name: mpijob
        training.kubeflow.org/job-role: worker
        training.kubeflow.org/operator-name: mpi-operator
      name: worker
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:44.234506Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:44.358778Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:44.522913Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: worker
        nodeIndexes:
        - 0
      - name: launcher
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:45Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 6
    name: podgroup-podgroup-m6jqmq
    namespace: w722fmz
    ownerReferences:
    - apiVersion: scheduling.x-k8s.io/v1alpha1
      controller: true
      kind: PodGroup
      name: podgroup
      uid: 5126bfad-bc6c-417a-b66c-42e038601aed
    uid: a455b31c-e303-481f-8e44-848a50f9bb68
  spec:
    fingerprint: f6urxtxifq4u5orh
    job:
      apiVersion: scheduling.x-k8s.io/v1alpha1
      kind: PodGroup
      name: podgroup
      uid: 5126bfad-bc6c-417a-b66c-42e038601aed
    podSets:
    - constraints:
        containers:
        - name: group-zmz6py
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        example.com/job: podgroup
        scheduling.x-k8s.io/pod-group: podgroup
      name: group-zmz6py
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:45.586946Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:45.684505Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:45.828529Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      succeeded:
        7mapblzt: group-zmz6py
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: group-zmz6py
        nodeIndexes:
        - 0
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:44Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: pytorchjob-pytorchjob-swkcrp
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: e1e55385-f31b-4e4a-a6b3-3f809ad8e0ae
    uid: da9b9121-1ece-4f58-bf96-86c1365a8236
  spec:
    fingerprint: 5562fy2h53tf3p2o
    job:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      name: pytorchjob
      uid: e1e55385-f31b-4e4a-a6b3-3f809ad8e0ae
    podSets:
    - constraints:
        containers:
        - name: master
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-swkcrp
        batchlifecycle.dev/pod-set: master
        example.com/job: pytorchjob
        example.com/leader: "true"
        training.kubeflow.org/job-name: pytorchjob
        training.kubeflow.org/operator-name: pytorchjob-controller
        training.kubeflow.org/replica-type: master
      name: master
    - constraints:
        containers:
        - name: worker
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-swkcrp
        batchlifecycle.dev/pod-set: worker
        example.com/job: pytorchjob
        training.kubeflow.org/job-name: pytorchjob
        training.kubeflow.org/operator-name: pytorchjob-controller
        training.kubeflow.org/replica-type: worker
      name: worker
      requests:
        cpu: 50m
        memory: 10Mi
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:44.632906Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:44.680234Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:44.859234Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: worker
        nodeIndexes:
        - 0
      - name: master
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-29T23:42:44Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: tfjob-tfjob-vgirce
    namespace: w722fmz
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: TFJob
      name: tfjob
      uid: aa57d67f-4572-4df0-aae2-dd68394f649b
    uid: e3aa0493-a41e-4354-a0f1-75eff195922d
  spec:
    fingerprint: iwn26vokxw4pqjed
    job:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      name: tfjob
      uid: aa57d67f-4572-4df0-aae2-dd68394f649b
    podSets:
    - constraints:
        containers:
        - name: chief
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: tfjob-tfjob-vgirce
        batchlifecycle.dev/pod-set: chief
        example.com/job: tfjob
        example.com/leader: "true"
        training.kubeflow.org/job-name: tfjob
        training.kubeflow.org/operator-name: tfjob-controller
        training.kubeflow.org/replica-type: chief
      name: chief
    - constraints:
        containers:
        - name: worker
          resources: {}
        tolerations:
        - effect: NoExecute
          key: node.kubernetes.io/not-ready
          operator: Exists
          tolerationSeconds: 300
        - effect: NoExecute
          key: node.kubernetes.io/unreachable
          operator: Exists
          tolerationSeconds: 300
      count: 1
      labels:
        batchlifecycle.dev/gang: tfjob-tfjob-vgirce
        batchlifecycle.dev/pod-set: worker
        example.com/job: tfjob
        training.kubeflow.org/job-name: tfjob
        training.kubeflow.org/operator-name: tfjob-controller
        training.kubeflow.org/replica-type: worker
      name: worker
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: w722fmz
    queuedAt: "2026-12-29T23:42:44.934094Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-29T23:42:44.994783Z"
      nodes:
      - w722fmz-0
      number: 1
      runningAt: "2026-12-29T23:42:45.157670Z"
    limits:
      backoffLimit:
        source: Default
        value: 6
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Requeue
      recoveryTimeoutSeconds:
        source: Default
        value: 60
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - w722fmz-0
      podSets:
      - name: worker
        nodeIndexes:
        - 0
      - name: chief
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: PlanRequest
  metadata:
    creationTimestamp: "2026-12-29T23:42:50Z"
    generation: 1
    name: answered
    namespace: w722fmz
    uid: 9870ec3a-ee16-4462-8ec4-f7bc9a31d6b2
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: w722fmz
        name: supposed
        namespace: w722fmz
      spec:
        completions: 1
        parallelism: 1
        template:
          metadata:
            labels:
              example.com/job: supposed
          spec:
            containers:
            - image: simulated
              name: main
              resources:
                limits:
                  nvidia.com/gpu: "1"
            restartPolicy: Never
  status:
    placement:
      nodes:
      - w722fmz-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    queue: w722fmz
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: PlanRequest
  metadata:
    creationTimestamp: "2026-12-29T23:42:51Z"
    generation: 1
    name: unanswered
    namespace: w722fmz
    uid: 79b6dd27-2be9-4910-9bf0-994a7d457ace
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: w722fmz
        name: supposed
        namespace: w722fmz
      spec:
        completions: 1
        parallelism: 1
        template:
          metadata:
            labels:
              example.com/job: supposed
          spec:
            containers:
            - image: simulated
              name: main
              resources:
                limits:
                  nvidia.com/gpu: "1"
            restartPolicy: Never
