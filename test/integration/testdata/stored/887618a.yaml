- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-31T06:54:16Z"
    labels:
      kubernetes.io/metadata.name: wdn5nll
    name: wdn5nll
    uid: 81abc57a-18e5-4688-800f-e91933d9d84b
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: scheduling.k8s.io/v1
  description: For the batch-lifecycle manager alone.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-31T06:53:28Z"
    generation: 1
    name: batch-lifecycle
    uid: 21611190-7ce7-4523-b5f1-434c888dbbcc
  preemptionPolicy: PreemptLowerPriority
  value: 1000000000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high"},"value":1000}
    creationTimestamp: "2026-12-31T06:54:15Z"
    generation: 1
    name: high
    uid: 1dc18198-b8dd-4344-9790-fcd0baf22df4
  preemptionPolicy: PreemptLowerPriority
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high-but-patient"},"preemptionPolicy":"Never","value":1000}
    creationTimestamp: "2026-12-31T06:54:15Z"
    generation: 1
    name: high-but-patient
    uid: ed9644b4-484f-4429-bc80-ef6987122820
  preemptionPolicy: Never
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"medium"},"value":100}
    creationTimestamp: "2026-12-31T06:54:15Z"
    generation: 1
    name: medium
    uid: 0659426e-777a-4baf-b1b6-2683c07e80d6
  preemptionPolicy: PreemptLowerPriority
  value: 100
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-31T06:54:16Z"
    labels:
      example.com/pool: wdn5nll
      kubernetes.io/hostname: wdn5nll-0
    name: wdn5nll-0
    uid: 2d75e145-3bed-4d78-9acb-620f43bc94e3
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
    - lastHeartbeatTime: "2026-12-31T06:54:16Z"
      lastTransitionTime: "2026-12-31T06:54:16Z"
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
    creationTimestamp: "2026-12-31T06:54:16Z"
    labels:
      example.com/pool: wdn5nll
      kubernetes.io/hostname: wdn5nll-1
    name: wdn5nll-1
    uid: c6630c35-8a3e-40fa-a4bb-0379d33891e2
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
    - lastHeartbeatTime: "2026-12-31T06:54:16Z"
      lastTransitionTime: "2026-12-31T06:54:16Z"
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
    creationTimestamp: "2026-12-31T06:54:16Z"
    labels:
      example.com/pool: wdn5nll
      kubernetes.io/hostname: wdn5nll-2
    name: wdn5nll-2
    uid: 8c655bc3-72d0-40cb-8db6-2e9cb0495e8b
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
    - lastHeartbeatTime: "2026-12-31T06:54:17Z"
      lastTransitionTime: "2026-12-31T06:54:17Z"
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
    creationTimestamp: "2026-12-31T06:54:25Z"
    labels:
      example.com/model: wdn5nll-new
      example.com/pool: wdn5nll
      kubernetes.io/hostname: wdn5nll-3
    name: wdn5nll-3
    uid: 28f941c2-3d33-4f8e-bcc6-02312e37b97d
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
    - lastHeartbeatTime: "2026-12-31T06:54:25Z"
      lastTransitionTime: "2026-12-31T06:54:25Z"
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
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 1
    name: invalid
    uid: 5fa8b3b0-6a62-40ce-a275-0bea30044156
  spec:
    parent: missing
  status:
    admitted: 0
    backfill:
      evictable: false
      maxIdleSeconds: 3600
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      message: 'parent: there is no Queue named missing'
      observedGeneration: 1
      reason: Invalid
      status: "False"
      type: Admitting
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 600
      maxRetryDelaySeconds: 600
      retryDelaySeconds: 10
    preemption:
      dryRun: false
      minRuntimeSeconds: 60
      reclaim: Any
      withinQueue: LowerPriority
    usageHalfLifeSeconds: 604800
    waiting: 0
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 1
    name: paused
    uid: ffbbf492-40a0-41eb-ae01-38e2301eda12
  spec:
    parent: wdn5nll
    paused: true
    weight: 2
  status:
    admitted: 0
    backfill:
      evictable: false
      maxIdleSeconds: 3600
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      message: queue paused is paused
      observedGeneration: 1
      reason: Paused
      status: "False"
      type: Admitting
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 60
      maxRetryDelaySeconds: 600
      retryDelaySeconds: 60
    preemption:
      dryRun: false
      minRuntimeSeconds: 0
      reclaim: Any
      withinQueue: LowerPriority
    usageHalfLifeSeconds: 604800
    waiting: 0
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-31T06:54:16Z"
    generation: 1
    name: root
    uid: b1d98ece-8a51-467c-b27d-d85fb09483fc
  status:
    admitted: 14
    backfill:
      evictable: false
      maxIdleSeconds: 3600
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:16Z"
      message: ""
      observedGeneration: 1
      reason: Open
      status: "True"
      type: Admitting
    flavors:
    - name: wdn5nll-new
      usage:
        nvidia.com/gpu: "8"
        pods: "1"
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 600
      maxRetryDelaySeconds: 600
      retryDelaySeconds: 10
    preemption:
      dryRun: false
      minRuntimeSeconds: 60
      reclaim: Any
      withinQueue: LowerPriority
    usage:
      cpu: 450m
      memory: 522Mi
      nvidia.com/gpu: "37"
      pods: "23"
    usageHalfLifeSeconds: 604800
    waiting: 5
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-31T06:54:16Z"
    generation: 1
    name: wdn5nll
    uid: 2f153313-e940-4e1a-b789-7a2305e35c67
  spec:
    lifecycle:
      forceDeleteAfterSeconds: 60
      retryDelaySeconds: 60
    limit:
      nvidia.com/gpu: "64"
    nodeSelector:
      matchLabels:
        example.com/pool: wdn5nll
    parent: root
    preemption:
      minRuntimeSeconds: 0
  status:
    admitted: 14
    backfill:
      evictable: false
      maxIdleSeconds: 3600
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:16Z"
      message: ""
      observedGeneration: 1
      reason: Open
      status: "True"
      type: Admitting
    flavors:
    - name: wdn5nll-new
      usage:
        nvidia.com/gpu: "8"
        pods: "1"
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 60
      maxRetryDelaySeconds: 600
      retryDelaySeconds: 60
    preemption:
      dryRun: false
      minRuntimeSeconds: 0
      reclaim: Any
      withinQueue: LowerPriority
    usage:
      cpu: 450m
      memory: 522Mi
      nvidia.com/gpu: "37"
      pods: "23"
    usageHalfLifeSeconds: 604800
    waiting: 5
- apiVersion: batchlifecycle.dev/v1
  kind: Queue
  metadata:
    creationTimestamp: "2026-12-31T06:54:25Z"
    generation: 1
    name: wdn5nll-flavored
    uid: 841ab893-a7e5-4945-b6ce-6edf23bb50da
  spec:
    flavors:
    - limit:
        nvidia.com/gpu: "8"
      name: wdn5nll-new
    limitPerUser:
      nvidia.com/gpu: "8"
    parent: wdn5nll
  status:
    admitted: 1
    backfill:
      evictable: false
      maxIdleSeconds: 3600
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:25Z"
      message: ""
      observedGeneration: 1
      reason: Open
      status: "True"
      type: Admitting
    flavors:
    - name: wdn5nll-new
      usage:
        nvidia.com/gpu: "8"
        pods: "1"
    lifecycle:
      backoffLimit: 6
      forceDeleteAfterSeconds: 60
      maxRetryDelaySeconds: 600
      retryDelaySeconds: 60
    preemption:
      dryRun: false
      minRuntimeSeconds: 0
      reclaim: Any
      withinQueue: LowerPriority
    usage:
      nvidia.com/gpu: "8"
      pods: "1"
    usageHalfLifeSeconds: 604800
    waiting: 0
- apiVersion: batchlifecycle.dev/v1
  kind: RetentionPolicy
  metadata:
    creationTimestamp: "2026-12-31T06:54:30Z"
    generateName: wdn5nll
    generation: 1
    name: wdn5nllgjp2h
    uid: 4d26b90e-ff44-4232-a0f4-91f2dd76f82f
  spec:
    kinds:
    - Missing
    maxAgeSeconds: 3600
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: wdn5nll
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:30Z"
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
      startedAt: "2026-12-31T06:54:30Z"
    nextRunAt: "2026-12-31T06:55:30Z"
- apiVersion: batchlifecycle.dev/v1
  kind: RetentionPolicy
  metadata:
    creationTimestamp: "2026-12-31T06:54:30Z"
    generateName: wdn5nll
    generation: 1
    name: wdn5nllgv7z8
    uid: b6feee76-b87f-4072-ad90-8df7d6d4893a
  spec:
    dryRun: true
    kinds:
    - Job
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: wdn5nll
    ttlSecondsAfterFinished: 0
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:30Z"
      message: ""
      observedGeneration: 1
      reason: Active
      status: "True"
      type: Ready
    lastRun:
      deleted: 0
      jobs:
      - kind: Job
        message: finished at 2026-12-31 06:54:27 UTC, over 0s ago
        name: failed
        namespace: wdn5nll
        outcome: WouldDelete
      - kind: Job
        message: finished at 2026-12-31 06:54:27 UTC, over 0s ago
        name: succeeded
        namespace: wdn5nll
        outcome: WouldDelete
      refused: 0
      spared: 0
      startedAt: "2026-12-31T06:54:30Z"
      wouldDelete: 2
    nextRunAt: "2026-12-31T07:54:30Z"
- apiVersion: batchlifecycle.dev/v1
  kind: Flavor
  metadata:
    creationTimestamp: "2026-12-31T06:54:25Z"
    generation: 1
    name: wdn5nll-new
    uid: c4b21227-a9be-4517-a7a6-8ebffd8dcc68
  spec:
    nodeSelector:
      matchLabels:
        example.com/model: wdn5nll-new
- apiVersion: batchlifecycle.dev/v1
  kind: JobKind
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batchlifecycle.dev/v1","kind":"JobKind","metadata":{"annotations":{},"name":"xgboostjobs.kubeflow.org"},"spec":{"failed":{"condition":"Failed"},"kind":"XGBoostJob","leader":"master","limits":["activeDeadlineSeconds","backoffLimit","ttlSecondsAfterFinished"],"podSets":[{"count":["replicas"],"each":"spec.xgbReplicaSpecs","template":"template"}],"revivable":true,"succeeded":{"condition":"Succeeded"},"suspend":"spec.runPolicy.suspend","suspended":{"condition":"Suspended"},"version":"v1"}}
    creationTimestamp: "2026-12-31T06:54:25Z"
    generation: 1
    name: xgboostjobs.kubeflow.org
    uid: 79fdc416-a925-4526-b1ee-c3a0ce865c20
  spec:
    failed:
      condition: Failed
    kind: XGBoostJob
    leader: master
    limits:
    - activeDeadlineSeconds
    - backoffLimit
    - ttlSecondsAfterFinished
    podSets:
    - count:
      - replicas
      each: spec.xgbReplicaSpecs
      template: template
    revivable: true
    succeeded:
      condition: Succeeded
    suspend: spec.runPolicy.suspend
    suspended:
      condition: Suspended
    version: v1
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:25Z"
      message: the cluster has no kind XGBoostJob with the resource xgboostjobs in
        kubeflow.org/v1; install its CRD
      observedGeneration: 1
      reason: NotServed
      status: "False"
      type: Ready
- apiVersion: batchlifecycle.dev/v1
  kind: NodeRecord
  metadata:
    creationTimestamp: "2026-12-31T06:54:29Z"
    generation: 1
    name: wdn5nll-1
    uid: b2452334-fc9d-428a-b053-b51a9562746a
  status:
    incidents:
    - at: "2026-12-31T06:54:29Z"
      job:
        owner:
          namespace: wdn5nll
          submitter: admin
        uid: 23492640-9f7c-4be7-b204-59dfd9505d47
        usedDevices: true
      kind: FailedFirst
      message: 'pod backoff-worker-0 on node wdn5nll-1 failed: container main exited
        with code 1'
- apiVersion: batchlifecycle.dev/v1
  kind: NodeReservation
  metadata:
    creationTimestamp: "2026-12-31T06:54:25Z"
    generation: 1
    name: wdn5nll-zxlln
    uid: 32fe1d8d-91d9-48d7-8da3-60dc06b8f9f2
  spec:
    end: "2126-12-07T07:54:25Z"
    nodeSelector:
      matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - wdn5nll-0
    queue: wdn5nll
    start: "2126-12-07T06:54:25Z"
  status:
    affected: 0
    nodes: 1
    phase: Pending
- apiVersion: batchlifecycle.dev/v1
  kind: ClusterUsageRecord
  metadata:
    creationTimestamp: "2026-12-31T06:54:21Z"
    generation: 3
    name: wdn5nll.1798613657
    uid: 28e98899-c000-481e-b514-1ca403e3b21c
  namespaceUID: 81abc57a-18e5-4688-800f-e91933d9d84b
  usage:
    from: "2026-12-30T06:54:17Z"
    namespace: wdn5nll
    rows:
    - date: "2026-12-31"
      queue: wdn5nll
      resourceSeconds:
        cpu: 3400m
        memory: "3883925504"
        nvidia.com/gpu: "112"
        pods: "170"
      user: admin
    - date: "2026-12-31"
      flavor: wdn5nll-new
      queue: wdn5nll-flavored
      resourceSeconds:
        nvidia.com/gpu: "32"
        pods: "4"
      user: admin
    until: "2026-12-31T06:54:29Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-jmjo5e
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: c8f822f8-dda1-4ce1-925f-414f83f8528b
    uid: 06dae9a3-aabb-4dca-a10c-e91c1e7e146b
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 06dae9a3-aabb-4dca-a10c-e91c1e7e146b
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          appwrapper.mcad.ibm.com: appwrapper-v1beta1
          batch.kubernetes.io/controller-uid: 06dae9a3-aabb-4dca-a10c-e91c1e7e146b
          batch.kubernetes.io/job-name: appwrapper-v1beta1
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-jmjo5e
          batchlifecycle.dev/pod-set: job
          controller-uid: 06dae9a3-aabb-4dca-a10c-e91c1e7e146b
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
    startTime: "2026-12-31T06:54:19Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-6oqf6z
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: 5f9ba220-7724-4316-b6f3-1e0c3b07591f
    uid: 6cd4c6b2-e89b-4986-a90d-580c9fc72209
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 6cd4c6b2-e89b-4986-a90d-580c9fc72209
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: 6cd4c6b2-e89b-4986-a90d-580c9fc72209
          batch.kubernetes.io/job-name: appwrapper-v1beta2
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-6oqf6z
          batchlifecycle.dev/pod-set: job
          controller-uid: 6cd4c6b2-e89b-4986-a90d-580c9fc72209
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
    startTime: "2026-12-31T06:54:19Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-31T06:54:30Z"
    generation: 1
    labels:
      app: backoff
    name: backoff-launcher
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: backoff
      uid: 23492640-9f7c-4be7-b204-59dfd9505d47
    uid: dd884622-3364-4361-a59f-afb94e099ab2
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: dd884622-3364-4361-a59f-afb94e099ab2
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/launcher-revision: lu7pcounoezo4v5u
        labels:
          batch.kubernetes.io/controller-uid: dd884622-3364-4361-a59f-afb94e099ab2
          batch.kubernetes.io/job-name: backoff-launcher
          controller-uid: dd884622-3364-4361-a59f-afb94e099ab2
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
          uid: 23492640-9f7c-4be7-b204-59dfd9505d47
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
    - lastProbeTime: "2026-12-31T06:54:30Z"
      lastTransitionTime: "2026-12-31T06:54:30Z"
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
      batchlifecycle.dev/after: queued
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:25Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: dependent
    namespace: wdn5nll
    uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
          batch.kubernetes.io/job-name: dependent
          controller-uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
          example.com/job: dependent
          job-name: dependent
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
    - lastProbeTime: "2026-12-31T06:54:25Z"
      lastTransitionTime: "2026-12-31T06:54:25Z"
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
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:27Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: failed
    namespace: wdn5nll
    uid: 65163263-e796-49fe-985a-9575c41d7e7a
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 65163263-e796-49fe-985a-9575c41d7e7a
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
          sandbox.batchlifecycle.dev/exit-code: "1"
          sandbox.batchlifecycle.dev/run-for: 300ms
        labels:
          batch.kubernetes.io/controller-uid: 65163263-e796-49fe-985a-9575c41d7e7a
          batch.kubernetes.io/job-name: failed
          batchlifecycle.dev/gang: job-failed-xkzutg
          batchlifecycle.dev/pod-set: main
          controller-uid: 65163263-e796-49fe-985a-9575c41d7e7a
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
    - lastProbeTime: "2026-12-31T06:54:27Z"
      lastTransitionTime: "2026-12-31T06:54:27Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-31T06:54:27Z"
      lastTransitionTime: "2026-12-31T06:54:27Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-24dj4 on node wdn5nll-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: FailureTarget
    - lastProbeTime: "2026-12-31T06:54:28Z"
      lastTransitionTime: "2026-12-31T06:54:28Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-24dj4 on node wdn5nll-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failed: 1
    ready: 0
    startTime: "2026-12-31T06:54:27Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: job
    namespace: wdn5nll
    uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
          batch.kubernetes.io/job-name: job
          batchlifecycle.dev/gang: job-job-mbpdnc
          batchlifecycle.dev/pod-set: main
          controller-uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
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
    - lastProbeTime: "2026-12-31T06:54:17Z"
      lastTransitionTime: "2026-12-31T06:54:17Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-31T06:54:17Z"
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
      jobset.sigs.k8s.io/job-key: 110bbe45f19ff9caab3344cfc5961a06221a7667
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-31T06:54:18Z"
    generation: 2
    labels:
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 110bbe45f19ff9caab3344cfc5961a06221a7667
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: JobSet
      name: jobset
      uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
    uid: da2557c1-a764-4f96-833e-9a4675017600
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: da2557c1-a764-4f96-833e-9a4675017600
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: 110bbe45f19ff9caab3344cfc5961a06221a7667
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
          jobset.sigs.k8s.io/replicatedjob-name: workers
          jobset.sigs.k8s.io/replicatedjob-replicas: "1"
          jobset.sigs.k8s.io/restart-attempt: "0"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: da2557c1-a764-4f96-833e-9a4675017600
          batch.kubernetes.io/job-name: jobset-workers-0
          batchlifecycle.dev/gang: jobset-jobset-yht26v
          batchlifecycle.dev/pod-set: workers
          controller-uid: da2557c1-a764-4f96-833e-9a4675017600
          example.com/job: jobset
          job-name: jobset-workers-0
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: 110bbe45f19ff9caab3344cfc5961a06221a7667
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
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
    - lastProbeTime: "2026-12-31T06:54:18Z"
      lastTransitionTime: "2026-12-31T06:54:18Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-31T06:54:18Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 2
    labels:
      app: mpijob
    name: mpijob-launcher
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 891b5d3a-8e9e-4f3a-8718-43c4177b98de
    uid: 84fbcb76-6a04-43e2-a8bf-13267b781c45
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 84fbcb76-6a04-43e2-a8bf-13267b781c45
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: 84fbcb76-6a04-43e2-a8bf-13267b781c45
          batch.kubernetes.io/job-name: mpijob-launcher
          batchlifecycle.dev/gang: mpijob-mpijob-6lohpf
          batchlifecycle.dev/pod-set: launcher
          controller-uid: 84fbcb76-6a04-43e2-a8bf-13267b781c45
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
          uid: 891b5d3a-8e9e-4f3a-8718-43c4177b98de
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
    - lastProbeTime: "2026-12-31T06:54:17Z"
      lastTransitionTime: "2026-12-31T06:54:17Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-31T06:54:17Z"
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
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:28Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: paused
    namespace: wdn5nll
    uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
          batch.kubernetes.io/job-name: paused
          batchlifecycle.dev/gang: job-paused-ui25er
          batchlifecycle.dev/pod-set: main
          controller-uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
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
    - lastProbeTime: "2026-12-31T06:54:28Z"
      lastTransitionTime: "2026-12-31T06:54:28Z"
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
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:29Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: preempting
    namespace: wdn5nll
    uid: 20640c1a-876a-4913-85d9-abfde709e695
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 20640c1a-876a-4913-85d9-abfde709e695
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 20640c1a-876a-4913-85d9-abfde709e695
          batch.kubernetes.io/job-name: preempting
          controller-uid: 20640c1a-876a-4913-85d9-abfde709e695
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
    - lastProbeTime: "2026-12-31T06:54:29Z"
      lastTransitionTime: "2026-12-31T06:54:29Z"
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
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:29Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: queued
    namespace: wdn5nll
    uid: 0da18c16-d05e-4034-b6e5-352b842fe347
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 0da18c16-d05e-4034-b6e5-352b842fe347
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 0da18c16-d05e-4034-b6e5-352b842fe347
          batch.kubernetes.io/job-name: queued
          controller-uid: 0da18c16-d05e-4034-b6e5-352b842fe347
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
    - lastProbeTime: "2026-12-31T06:54:29Z"
      lastTransitionTime: "2026-12-31T06:54:29Z"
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
    creationTimestamp: "2026-12-31T06:54:20Z"
    generation: 1
    labels:
      app.kubernetes.io/created-by: kuberay-operator
      ray.io/originated-from-cr-name: rayjob
      ray.io/originated-from-crd: RayJob
    name: rayjob
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: RayJob
      name: rayjob
      uid: a6d2c9d7-4254-4abc-8dda-b5f10066c49b
    uid: 3705dd07-bf80-4f7d-aeff-9d54bf71a210
  spec:
    backoffLimit: 2
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3705dd07-bf80-4f7d-aeff-9d54bf71a210
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          app.kubernetes.io/created-by: kuberay-operator
          batch.kubernetes.io/controller-uid: 3705dd07-bf80-4f7d-aeff-9d54bf71a210
          batch.kubernetes.io/job-name: rayjob
          batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
          batchlifecycle.dev/pod-set: submitter
          controller-uid: 3705dd07-bf80-4f7d-aeff-9d54bf71a210
          example.com/job: rayjob
          example.com/leader: "true"
          job-name: rayjob
          ray.io/originated-from-cr-name: rayjob
          ray.io/originated-from-crd: RayJob
      spec:
        containers:
        - args:
          - |-
            until python -c '
            import os
            import sys
            import urllib.request

            address = (
                os.environ.get("RAY_API_SERVER_ADDRESS")
                or os.environ.get("RAY_ADDRESS")
                or sys.argv[1]
            )
            health_url = address.rstrip("/") + "/api/gcs_healthz"
            with urllib.request.urlopen(health_url, timeout=10) as response:
                sys.exit(0 if b"success" in response.read() else 1)
            ' 'http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265' >/dev/null 2>&1 ; do echo "Waiting for Ray Dashboard GCS to become healthy at http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 ..." ; sleep 2 ; done ; if ! ray job status --address http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 rayjob-rtvkx >/dev/null 2>&1 ; then ray job submit --address http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 --no-wait --submission-id rayjob-rtvkx -- train ; fi ; ray job logs --address http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 --follow rayjob-rtvkx
          command:
          - /bin/bash
          - -ce
          - --
          env:
          - name: PYTHONUNBUFFERED
            value: "1"
          - name: RAY_DASHBOARD_ADDRESS
            value: rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265
          - name: RAY_JOB_SUBMISSION_ID
            value: rayjob-rtvkx
          - name: RAY_AUTH_MODE
            value: disabled
          image: simulated
          imagePullPolicy: Always
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    ready: 1
    startTime: "2026-12-31T06:54:20Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:28Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: starting
    namespace: wdn5nll
    uid: e74c167a-c3b6-400f-a0be-f62206410752
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e74c167a-c3b6-400f-a0be-f62206410752
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: e74c167a-c3b6-400f-a0be-f62206410752
          batch.kubernetes.io/job-name: starting
          batchlifecycle.dev/gang: job-starting-wapf4t
          batchlifecycle.dev/pod-set: main
          controller-uid: e74c167a-c3b6-400f-a0be-f62206410752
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
    - lastProbeTime: "2026-12-31T06:54:28Z"
      lastTransitionTime: "2026-12-31T06:54:28Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 0
    startTime: "2026-12-31T06:54:28Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:28Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: stopping
    namespace: wdn5nll
    uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
          sandbox.batchlifecycle.dev/never-terminate: "true"
        labels:
          batch.kubernetes.io/controller-uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
          batch.kubernetes.io/job-name: stopping
          batchlifecycle.dev/gang: job-stopping-gpenxl
          batchlifecycle.dev/pod-set: main
          controller-uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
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
    - lastProbeTime: "2026-12-31T06:54:29Z"
      lastTransitionTime: "2026-12-31T06:54:29Z"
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
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:26Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: succeeded
    namespace: wdn5nll
    uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
          sandbox.batchlifecycle.dev/run-for: 100ms
        labels:
          batch.kubernetes.io/controller-uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
          batch.kubernetes.io/job-name: succeeded
          batchlifecycle.dev/gang: job-succeeded-r4spvb
          batchlifecycle.dev/pod-set: main
          controller-uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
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
    completionTime: "2026-12-31T06:54:27Z"
    conditions:
    - lastProbeTime: "2026-12-31T06:54:26Z"
      lastTransitionTime: "2026-12-31T06:54:26Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-31T06:54:27Z"
      lastTransitionTime: "2026-12-31T06:54:27Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2026-12-31T06:54:27Z"
      lastTransitionTime: "2026-12-31T06:54:27Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2026-12-31T06:54:26Z"
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:25Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll-flavored
    name: sweep
    namespace: wdn5nll
    uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
  spec:
    backoffLimit: 2147483647
    completionMode: Indexed
    completions: 3
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/model wdn5nll-new;selector
            example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
          batch.kubernetes.io/job-name: sweep
          batchlifecycle.dev/gang: job-sweep-rvifsx
          batchlifecycle.dev/pod-set: main
          controller-uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
          example.com/job: sweep
          job-name: sweep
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
        priorityClassName: high
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    conditions:
    - lastProbeTime: "2026-12-31T06:54:25Z"
      lastTransitionTime: "2026-12-31T06:54:25Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-31T06:54:25Z"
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
      jobset.sigs.k8s.io/job-key: 5b9208d042c0bff08c158c78ce6e2926cff64d6e
      jobset.sigs.k8s.io/jobset-name: trainjob
      jobset.sigs.k8s.io/jobset-uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
      jobset.sigs.k8s.io/replicatedjob-name: node
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 2
    labels:
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 5b9208d042c0bff08c158c78ce6e2926cff64d6e
      jobset.sigs.k8s.io/jobset-name: trainjob
      jobset.sigs.k8s.io/jobset-uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
      jobset.sigs.k8s.io/replicatedjob-name: node
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
      trainer.kubeflow.org/trainjob-ancestor-step: trainer
    name: trainjob-node-0
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: JobSet
      name: trainjob
      uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
    uid: fb41081c-2762-4700-bcc4-1f306d8c180e
  spec:
    backoffLimit: 6
    completionMode: Indexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: fb41081c-2762-4700-bcc4-1f306d8c180e
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: 5b9208d042c0bff08c158c78ce6e2926cff64d6e
          jobset.sigs.k8s.io/jobset-name: trainjob
          jobset.sigs.k8s.io/jobset-uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
          jobset.sigs.k8s.io/replicatedjob-name: node
          jobset.sigs.k8s.io/replicatedjob-replicas: "1"
          jobset.sigs.k8s.io/restart-attempt: "0"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batch.kubernetes.io/controller-uid: fb41081c-2762-4700-bcc4-1f306d8c180e
          batch.kubernetes.io/job-name: trainjob-node-0
          batchlifecycle.dev/gang: trainjob-trainjob-zg6mgm
          batchlifecycle.dev/pod-set: node
          controller-uid: fb41081c-2762-4700-bcc4-1f306d8c180e
          example.com/job: trainjob
          job-name: trainjob-node-0
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: 5b9208d042c0bff08c158c78ce6e2926cff64d6e
          jobset.sigs.k8s.io/jobset-name: trainjob
          jobset.sigs.k8s.io/jobset-uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
          jobset.sigs.k8s.io/replicatedjob-name: node
          jobset.sigs.k8s.io/replicatedjob-replicas: "1"
          jobset.sigs.k8s.io/restart-attempt: "0"
      spec:
        containers:
        - image: simulated
          imagePullPolicy: Always
          name: node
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
        subdomain: trainjob
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    conditions:
    - lastProbeTime: "2026-12-31T06:54:20Z"
      lastTransitionTime: "2026-12-31T06:54:20Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-31T06:54:20Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:29Z"
    generation: 4
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: backoff
    namespace: wdn5nll
    uid: 23492640-9f7c-4be7-b204-59dfd9505d47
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
    - lastTransitionTime: "2026-12-31T06:54:29Z"
      lastUpdateTime: "2026-12-31T06:54:29Z"
      message: MPIJob wdn5nll/backoff is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-31T06:54:30Z"
      lastUpdateTime: "2026-12-31T06:54:30Z"
      message: MPIJob suspended
      reason: MPIJobSuspended
      status: "True"
      type: Suspended
    - lastTransitionTime: "2026-12-31T06:54:30Z"
      lastUpdateTime: "2026-12-31T06:54:30Z"
      message: MPIJob wdn5nll/backoff is suspended.
      reason: MPIJobSuspended
      status: "False"
      type: Running
    replicaStatuses:
      Launcher: {}
      Worker: {}
    startTime: "2026-12-31T06:54:29Z"
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: mpijob
    namespace: wdn5nll
    uid: 891b5d3a-8e9e-4f3a-8718-43c4177b98de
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
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: mpijob-mpijob-6lohpf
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
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: mpijob-mpijob-6lohpf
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
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      lastUpdateTime: "2026-12-31T06:54:17Z"
      message: MPIJob wdn5nll/mpijob is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      lastUpdateTime: "2026-12-31T06:54:17Z"
      message: MPIJob resumed
      reason: MPIJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      lastUpdateTime: "2026-12-31T06:54:17Z"
      message: MPIJob wdn5nll/mpijob is running.
      reason: MPIJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Launcher:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-31T06:54:17Z"
- apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: pytorchjob
    namespace: wdn5nll
    uid: 1d44d85d-a3e4-4f8c-a77f-4c272034f37d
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
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-n6puq2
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
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-n6puq2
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
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      lastUpdateTime: "2026-12-31T06:54:17Z"
      message: PyTorchJob pytorchjob is created.
      reason: PyTorchJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      lastUpdateTime: "2026-12-31T06:54:17Z"
      message: PyTorchJob pytorchjob is resumed.
      reason: PyTorchJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      lastUpdateTime: "2026-12-31T06:54:17Z"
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
    startTime: "2026-12-31T06:54:17Z"
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: tfjob
    namespace: wdn5nll
    uid: 43a87975-edc7-4e3b-b623-6e528e72967c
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
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: tfjob-tfjob-2jqple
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
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: tfjob-tfjob-2jqple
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
    - lastTransitionTime: "2026-12-31T06:54:17Z"
      lastUpdateTime: "2026-12-31T06:54:17Z"
      message: TFJob tfjob is created.
      reason: TFJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-31T06:54:18Z"
      lastUpdateTime: "2026-12-31T06:54:18Z"
      message: TFJob tfjob is resumed.
      reason: TFJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-31T06:54:18Z"
      lastUpdateTime: "2026-12-31T06:54:18Z"
      message: TFJob wdn5nll/tfjob is running.
      reason: TFJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Chief:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-31T06:54:18Z"
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:18Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: jobset
    namespace: wdn5nll
    uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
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
                batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
                cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
                karpenter.sh/do-not-disrupt: "true"
              labels:
                batchlifecycle.dev/gang: jobset-jobset-yht26v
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
    - lastTransitionTime: "2026-12-31T06:54:18Z"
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
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata:
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 2
    name: trainjob
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: trainer.kubeflow.org/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: TrainJob
      name: trainjob
      uid: be281117-235a-4745-857c-654a2125ee02
    uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
  spec:
    network:
      enableDNSHostnames: true
      publishNotReadyAddresses: true
    replicatedJobs:
    - groupName: default
      name: node
      replicas: 1
      template:
        metadata:
          labels:
            trainer.kubeflow.org/trainjob-ancestor-step: trainer
        spec:
          completionMode: Indexed
          completions: 1
          parallelism: 1
          template:
            metadata:
              annotations:
                batchlifecycle.dev/attempt: "1"
                batchlifecycle.dev/max-grace-seconds: "60"
                batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
                cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
                karpenter.sh/do-not-disrupt: "true"
              labels:
                batchlifecycle.dev/gang: trainjob-trainjob-zg6mgm
                batchlifecycle.dev/pod-set: node
                example.com/job: trainjob
            spec:
              containers:
              - image: simulated
                name: node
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
    - lastTransitionTime: "2026-12-31T06:54:20Z"
      message: jobset is resumed
      reason: ResumeJobs
      status: "False"
      type: Suspended
    replicatedJobsStatus:
    - active: 1
      failed: 0
      name: node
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
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:18Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: podgroup
    namespace: wdn5nll
    uid: 17f84428-3b82-42c8-b15f-181778ee11cd
  spec:
    minMember: 2
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
      batchlifecycle.dev/submitter: '{"username":"admin","uid":"admin","groups":["system:masters","system:authenticated"],"extra":{}}'
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: appwrapper-v1beta1
    namespace: wdn5nll
    uid: c8f822f8-dda1-4ce1-925f-414f83f8528b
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
    - lastTransitionMicroTime: "2026-12-31T06:54:19.229230Z"
      lastUpdateMicroTime: "2026-12-31T06:54:19.229230Z"
      message: 'attempt 1: 1 pod placed on 1 node'
      reason: Admitted
      status: "True"
      type: HeadOfLine
    - lastTransitionMicroTime: "2026-12-31T06:54:19.288147Z"
      lastUpdateMicroTime: "2026-12-31T06:54:19.288147Z"
      message: 'attempt 1: 1 pod placed on 1 node'
      reason: Admitted
      status: "True"
      type: Dispatched
    - lastTransitionMicroTime: "2026-12-31T06:54:19.413776Z"
      lastUpdateMicroTime: "2026-12-31T06:54:19.413776Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: Running
    controllerfirstdispatchtimestamp: "2026-12-31T06:54:19.219708Z"
    controllerfirsttimestamp: "2026-12-31T06:54:19.201158Z"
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
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
      batchlifecycle.dev/submitter: '{"username":"admin","uid":"admin","groups":["system:masters","system:authenticated"],"extra":{}}'
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: appwrapper-v1beta2
    namespace: wdn5nll
    uid: 5f9ba220-7724-4316-b6f3-1e0c3b07591f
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
    - lastTransitionTime: "2026-12-31T06:54:19Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: QuotaReserved
    - lastTransitionTime: "2026-12-31T06:54:19Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: ResourcesDeployed
    - lastTransitionTime: "2026-12-31T06:54:19Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: PodsReady
    - lastTransitionTime: "2026-12-31T06:54:19Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "False"
      type: Unhealthy
    - lastTransitionTime: "2026-12-31T06:54:19Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "False"
      type: DeletingResources
    phase: Running
    resettingCount: 0
- apiVersion: trainer.kubeflow.org/v1alpha1
  kind: TrainingRuntime
  metadata:
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 1
    name: trainjob
    namespace: wdn5nll
    uid: 38a0c862-39f7-4457-8946-ca247cec8ce5
  spec:
    mlPolicy:
      numNodes: 1
    template:
      spec:
        replicatedJobs:
        - groupName: default
          name: node
          replicas: 1
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              template:
                metadata:
                  labels:
                    example.com/job: trainjob
                spec:
                  containers:
                  - image: simulated
                    name: node
                    resources:
                      limits:
                        nvidia.com/gpu: "1"
                  priorityClassName: high
                  restartPolicy: Never
- apiVersion: trainer.kubeflow.org/v1alpha1
  kind: TrainJob
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:19Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: trainjob
    namespace: wdn5nll
    uid: be281117-235a-4745-857c-654a2125ee02
  spec:
    managedBy: trainer.kubeflow.org/trainjob-controller
    runtimePatches:
    - manager: batchlifecycle.dev/manager
      time: "2026-12-31T06:54:19Z"
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
            - name: node
              template:
                spec:
                  template:
                    metadata:
                      annotations:
                        batchlifecycle.dev/attempt: "1"
                        batchlifecycle.dev/max-grace-seconds: "60"
                        batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
                        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
                        karpenter.sh/do-not-disrupt: "true"
                      labels:
                        batchlifecycle.dev/gang: trainjob-trainjob-zg6mgm
                        batchlifecycle.dev/pod-set: node
                        example.com/job: trainjob
    runtimeRef:
      apiGroup: trainer.kubeflow.org
      kind: TrainingRuntime
      name: trainjob
    suspend: false
    trainer:
      numNodes: 1
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:20Z"
      message: TrainJob is resumed
      reason: Resumed
      status: "False"
      type: Suspended
    jobsStatus:
    - active: 1
      failed: 0
      name: node
      ready: 1
      succeeded: 0
      suspended: 0
- apiVersion: ray.io/v1
  kind: RayJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:20Z"
    finalizers:
    - ray.io/rayjob-finalizer
    generation: 3
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: rayjob
    namespace: wdn5nll
    uid: a6d2c9d7-4254-4abc-8dda-b5f10066c49b
  spec:
    backoffLimit: 0
    entrypoint: train
    rayClusterSpec:
      headGroupSpec:
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
              batchlifecycle.dev/pod-set: head
              example.com/job: rayjob
              example.com/leader: head
          spec:
            containers:
            - image: simulated
              name: main
              resources: {}
            restartPolicy: Never
      workerGroupSpecs:
      - groupName: gpus
        maxReplicas: 2147483647
        minReplicas: 0
        numOfHosts: 1
        priority: 0
        replicas: 1
        scaleStrategy: {}
        template:
          metadata:
            annotations:
              batchlifecycle.dev/attempt: "1"
              batchlifecycle.dev/max-grace-seconds: "60"
              batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
              cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
              karpenter.sh/do-not-disrupt: "true"
            labels:
              batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
              batchlifecycle.dev/pod-set: gpus
              example.com/job: rayjob
          spec:
            containers:
            - image: simulated
              name: main
              resources:
                limits:
                  nvidia.com/gpu: "1"
            priorityClassName: high
            restartPolicy: Never
    shutdownAfterJobFinishes: true
    submissionMode: K8sJobMode
    submitterPodTemplate:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
          karpenter.sh/do-not-disrupt: "true"
        labels:
          batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
          batchlifecycle.dev/pod-set: submitter
          example.com/job: rayjob
          example.com/leader: "true"
      spec:
        containers:
        - image: simulated
          name: main
          resources: {}
        restartPolicy: Never
    suspend: false
    ttlSecondsAfterFinished: 0
  status:
    dashboardURL: rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265
    failed: 0
    jobDeploymentStatus: Running
    jobId: rayjob-rtvkx
    jobStatus: RUNNING
    rayClusterName: rayjob-jgr8j
    rayClusterStatus:
      availableWorkerReplicas: 1
      conditions:
      - lastTransitionTime: "2026-12-31T06:54:20Z"
        message: ""
        reason: HeadPodRunningAndReady
        status: "True"
        type: HeadPodReady
      - lastTransitionTime: "2026-12-31T06:54:20Z"
        message: All Ray Pods are ready for the first time
        reason: AllPodRunningAndReadyFirstTime
        status: "True"
        type: RayClusterProvisioned
      - lastTransitionTime: "2026-12-31T06:54:20Z"
        message: ""
        reason: RayClusterSuspended
        status: "False"
        type: RayClusterSuspended
      - lastTransitionTime: "2026-12-31T06:54:20Z"
        message: ""
        reason: RayClusterSuspending
        status: "False"
        type: RayClusterSuspending
      desiredCPU: "0"
      desiredGPU: "1"
      desiredMemory: "0"
      desiredTPU: "0"
      desiredWorkerReplicas: 1
      endpoints:
        client: "10001"
        dashboard: "8265"
        gcs-server: "6379"
        metrics: "8080"
        serve: "8000"
      head:
        podName: rayjob-jgr8j-head-zklgb
        serviceName: rayjob-jgr8j-head-svc
      lastUpdateTime: "2026-12-31T06:54:20Z"
      maxWorkerReplicas: 2147483647
      observedGeneration: 1
      readyWorkerReplicas: 1
      state: ready
      stateTransitionTimes:
        ready: "2026-12-31T06:54:20Z"
    rayJobInfo: {}
    startTime: "2026-12-31T06:54:20Z"
    succeeded: 0
- apiVersion: ray.io/v1
  kind: RayCluster
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
      batchlifecycle.dev/submitted-by: '{"username":"admin","groups":["system:masters","system:authenticated"]}'
    creationTimestamp: "2026-12-31T06:54:20Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wdn5nll
    name: raycluster
    namespace: wdn5nll
    uid: 06ba698d-ccba-445a-b15f-d3c7747a2197
  spec:
    headGroupSpec:
      template:
        metadata:
          annotations:
            batchlifecycle.dev/attempt: "1"
            batchlifecycle.dev/max-grace-seconds: "60"
            batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          labels:
            batchlifecycle.dev/gang: raycluster-raycluster-4o53ii
            batchlifecycle.dev/pod-set: head
            example.com/job: raycluster
            example.com/leader: head
        spec:
          containers:
          - image: simulated
            name: main
            resources: {}
          restartPolicy: Never
    suspend: false
    workerGroupSpecs:
    - groupName: gpus
      maxReplicas: 2147483647
      minReplicas: 0
      numOfHosts: 1
      priority: 0
      replicas: 1
      template:
        metadata:
          annotations:
            batchlifecycle.dev/attempt: "1"
            batchlifecycle.dev/max-grace-seconds: "60"
            batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
          labels:
            batchlifecycle.dev/gang: raycluster-raycluster-4o53ii
            batchlifecycle.dev/pod-set: gpus
            example.com/job: raycluster
        spec:
          containers:
          - image: simulated
            name: main
            resources:
              limits:
                nvidia.com/gpu: "1"
          priorityClassName: high
          restartPolicy: Never
  status:
    availableWorkerReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:25Z"
      message: ""
      reason: HeadPodRunningAndReady
      status: "True"
      type: HeadPodReady
    - lastTransitionTime: "2026-12-31T06:54:25Z"
      message: All Ray Pods are ready for the first time
      reason: AllPodRunningAndReadyFirstTime
      status: "True"
      type: RayClusterProvisioned
    - lastTransitionTime: "2026-12-31T06:54:22Z"
      message: ""
      reason: RayClusterSuspended
      status: "False"
      type: RayClusterSuspended
    - lastTransitionTime: "2026-12-31T06:54:20Z"
      message: ""
      reason: RayClusterSuspending
      status: "False"
      type: RayClusterSuspending
    desiredCPU: "0"
    desiredGPU: "1"
    desiredMemory: "0"
    desiredTPU: "0"
    desiredWorkerReplicas: 1
    endpoints:
      client: "10001"
      dashboard: "8265"
      gcs-server: "6379"
      metrics: "8080"
      serve: "8000"
    head:
      podName: raycluster-head-t84cw
      serviceName: raycluster-head-svc
    lastUpdateTime: "2026-12-31T06:54:25Z"
    maxWorkerReplicas: 2147483647
    observedGeneration: 2
    readyWorkerReplicas: 1
    state: ready
    stateTransitionTimes:
      ready: "2026-12-31T06:54:25Z"
      suspended: "2026-12-31T06:54:20Z"
- apiVersion: ray.io/v1
  kind: RayCluster
  metadata:
    creationTimestamp: "2026-12-31T06:54:20Z"
    generation: 1
    labels:
      ray.io/job-submission-mode: K8sJobMode
      ray.io/originated-from-cr-name: rayjob
      ray.io/originated-from-crd: RayJob
    name: rayjob-jgr8j
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: RayJob
      name: rayjob
      uid: a6d2c9d7-4254-4abc-8dda-b5f10066c49b
    uid: 05a7e7b9-98d1-42c5-9e66-f82b651f4341
  spec:
    headGroupSpec:
      template:
        metadata:
          annotations:
            batchlifecycle.dev/attempt: "1"
            batchlifecycle.dev/max-grace-seconds: "60"
            batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
            cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
            karpenter.sh/do-not-disrupt: "true"
          labels:
            batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
            batchlifecycle.dev/pod-set: head
            example.com/job: rayjob
            example.com/leader: head
        spec:
          containers:
          - image: simulated
            name: main
            resources: {}
          restartPolicy: Never
    workerGroupSpecs:
    - groupName: gpus
      maxReplicas: 2147483647
      minReplicas: 0
      numOfHosts: 1
      priority: 0
      replicas: 1
      scaleStrategy: {}
      template:
        metadata:
          annotations:
            batchlifecycle.dev/attempt: "1"
            batchlifecycle.dev/max-grace-seconds: "60"
            batchlifecycle.dev/node-rules: selector example.com/pool wdn5nll
            cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
            karpenter.sh/do-not-disrupt: "true"
          labels:
            batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
            batchlifecycle.dev/pod-set: gpus
            example.com/job: rayjob
        spec:
          containers:
          - image: simulated
            name: main
            resources:
              limits:
                nvidia.com/gpu: "1"
          priorityClassName: high
          restartPolicy: Never
  status:
    availableWorkerReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:20Z"
      message: ""
      reason: HeadPodRunningAndReady
      status: "True"
      type: HeadPodReady
    - lastTransitionTime: "2026-12-31T06:54:20Z"
      message: All Ray Pods are ready for the first time
      reason: AllPodRunningAndReadyFirstTime
      status: "True"
      type: RayClusterProvisioned
    - lastTransitionTime: "2026-12-31T06:54:20Z"
      message: ""
      reason: RayClusterSuspended
      status: "False"
      type: RayClusterSuspended
    - lastTransitionTime: "2026-12-31T06:54:20Z"
      message: ""
      reason: RayClusterSuspending
      status: "False"
      type: RayClusterSuspending
    desiredCPU: "0"
    desiredGPU: "1"
    desiredMemory: "0"
    desiredTPU: "0"
    desiredWorkerReplicas: 1
    endpoints:
      client: "10001"
      dashboard: "8265"
      gcs-server: "6379"
      metrics: "8080"
      serve: "8000"
    head:
      podName: rayjob-jgr8j-head-zklgb
      serviceName: rayjob-jgr8j-head-svc
    lastUpdateTime: "2026-12-31T06:54:20Z"
    maxWorkerReplicas: 2147483647
    observedGeneration: 1
    readyWorkerReplicas: 1
    state: ready
    stateTransitionTimes:
      ready: "2026-12-31T06:54:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:19Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta1-
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batch.kubernetes.io/controller-uid: 06dae9a3-aabb-4dca-a10c-e91c1e7e146b
      batch.kubernetes.io/job-name: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-jmjo5e
      batchlifecycle.dev/pod-set: job
      controller-uid: 06dae9a3-aabb-4dca-a10c-e91c1e7e146b
      example.com/job: appwrapper-v1beta1
      job-name: appwrapper-v1beta1
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1-nnr9q
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta1
      uid: 06dae9a3-aabb-4dca-a10c-e91c1e7e146b
    uid: c7f704b2-4492-4d7c-96d4-b774ea16872f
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
        name: kube-api-access-ndfv2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-ndfv2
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
      lastTransitionTime: "2026-12-31T06:54:19Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:19Z"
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
          startedAt: "2026-12-31T06:54:19Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:19Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta2-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6cd4c6b2-e89b-4986-a90d-580c9fc72209
      batch.kubernetes.io/job-name: appwrapper-v1beta2
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-6oqf6z
      batchlifecycle.dev/pod-set: job
      controller-uid: 6cd4c6b2-e89b-4986-a90d-580c9fc72209
      example.com/job: appwrapper-v1beta2
      job-name: appwrapper-v1beta2
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2-9t5qq
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta2
      uid: 6cd4c6b2-e89b-4986-a90d-580c9fc72209
    uid: 42221062-dabf-42f7-9ec3-700daea8aa7f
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
        name: kube-api-access-lwr2x
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-lwr2x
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
      lastTransitionTime: "2026-12-31T06:54:19Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:19Z"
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
          startedAt: "2026-12-31T06:54:19Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
      sandbox.batchlifecycle.dev/exit-code: "1"
      sandbox.batchlifecycle.dev/run-for: 300ms
    creationTimestamp: "2026-12-31T06:54:27Z"
    generateName: failed-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 65163263-e796-49fe-985a-9575c41d7e7a
      batch.kubernetes.io/job-name: failed
      batchlifecycle.dev/gang: job-failed-xkzutg
      batchlifecycle.dev/pod-set: main
      controller-uid: 65163263-e796-49fe-985a-9575c41d7e7a
      example.com/job: failed
      job-name: failed
    name: failed-24dj4
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: failed
      uid: 65163263-e796-49fe-985a-9575c41d7e7a
    uid: 52da377d-7c8d-4040-8d25-c405d9ea2d75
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
        name: kube-api-access-jxbpw
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-1
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-jxbpw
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
      lastTransitionTime: "2026-12-31T06:54:27Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:27Z"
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
          finishedAt: "2026-12-31T06:54:27Z"
          startedAt: null
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:27Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:17Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: job-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
      batch.kubernetes.io/job-name: job
      batchlifecycle.dev/gang: job-job-mbpdnc
      batchlifecycle.dev/pod-set: main
      controller-uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
      example.com/job: job
      job-name: job
    name: job-7ghx2
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: job
      uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
    uid: 4773a8a1-3bac-4cad-9d78-1cd473da4b77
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
        name: kube-api-access-zwq2k
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-zwq2k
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
      lastTransitionTime: "2026-12-31T06:54:17Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:17Z"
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
          startedAt: "2026-12-31T06:54:17Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:17Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "0"
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 110bbe45f19ff9caab3344cfc5961a06221a7667
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:18Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: jobset-workers-0-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: da2557c1-a764-4f96-833e-9a4675017600
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: jobset-workers-0
      batchlifecycle.dev/gang: jobset-jobset-yht26v
      batchlifecycle.dev/pod-set: workers
      controller-uid: da2557c1-a764-4f96-833e-9a4675017600
      example.com/job: jobset
      job-name: jobset-workers-0
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 110bbe45f19ff9caab3344cfc5961a06221a7667
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
      jobset.sigs.k8s.io/priority: "1000"
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0-0-9x29j
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: jobset-workers-0
      uid: da2557c1-a764-4f96-833e-9a4675017600
    uid: 1542782b-633d-4408-be78-915149293791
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
        name: kube-api-access-sw8zj
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: jobset-workers-0-0
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-sw8zj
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
      lastTransitionTime: "2026-12-31T06:54:18Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:18Z"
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
          startedAt: "2026-12-31T06:54:18Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:18Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:17Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: mpijob-launcher-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 84fbcb76-6a04-43e2-a8bf-13267b781c45
      batch.kubernetes.io/job-name: mpijob-launcher
      batchlifecycle.dev/gang: mpijob-mpijob-6lohpf
      batchlifecycle.dev/pod-set: launcher
      controller-uid: 84fbcb76-6a04-43e2-a8bf-13267b781c45
      example.com/job: mpijob
      example.com/leader: "true"
      job-name: mpijob-launcher
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: launcher
      training.kubeflow.org/operator-name: mpi-operator
    name: mpijob-launcher-56p7x
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: mpijob-launcher
      uid: 84fbcb76-6a04-43e2-a8bf-13267b781c45
    uid: 1ef380ee-2327-4887-814f-97041869b837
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
        name: kube-api-access-pz46t
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-launcher
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-pz46t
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
      lastTransitionTime: "2026-12-31T06:54:17Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:17Z"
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
          startedAt: "2026-12-31T06:54:17Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:17Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: mpijob-mpijob-6lohpf
      batchlifecycle.dev/pod-set: worker
      example.com/job: mpijob
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: worker
      training.kubeflow.org/operator-name: mpi-operator
      training.kubeflow.org/replica-index: "0"
    name: mpijob-worker-0
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 891b5d3a-8e9e-4f3a-8718-43c4177b98de
    uid: c91018bd-9c64-45a3-9442-4dcb9876b7db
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
        name: kube-api-access-lr5b6
        readOnly: true
    dnsConfig:
      searches:
      - mpijob.wdn5nll.svc.cluster.local
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-worker-0
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-lr5b6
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
      lastTransitionTime: "2026-12-31T06:54:17Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:17Z"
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
          startedAt: "2026-12-31T06:54:17Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:17Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:18Z"
    generateName: podgroup-
    generation: 2
    labels:
      batchlifecycle.dev/gang: podgroup-podgroup-nnheab
      batchlifecycle.dev/pod-set: group-zmz6py
      example.com/job: podgroup
      scheduling.x-k8s.io/pod-group: podgroup
    name: podgroup-ldw6d
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: v1
      controller: true
      kind: Namespace
      name: wdn5nll
      uid: 81abc57a-18e5-4688-800f-e91933d9d84b
    uid: 1c9f374a-c5a9-45c1-b841-73dca19a57bf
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
        name: kube-api-access-kbvmr
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-kbvmr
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
      lastTransitionTime: "2026-12-31T06:54:19Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:19Z"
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
          finishedAt: "2026-12-31T06:54:19Z"
          startedAt: null
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:18Z"
    generateName: podgroup-
    generation: 2
    labels:
      batchlifecycle.dev/gang: podgroup-podgroup-nnheab
      batchlifecycle.dev/pod-set: group-zmz6py
      example.com/job: podgroup
      scheduling.x-k8s.io/pod-group: podgroup
    name: podgroup-z6dg5
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: v1
      controller: true
      kind: Namespace
      name: wdn5nll
      uid: 81abc57a-18e5-4688-800f-e91933d9d84b
    uid: 68a943a8-d49b-4a0e-82cc-52bcaa4a867f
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
        name: kube-api-access-rpr5v
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-rpr5v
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
      lastTransitionTime: "2026-12-31T06:54:19Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:18Z"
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
          startedAt: "2026-12-31T06:54:19Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-n6puq2
      batchlifecycle.dev/pod-set: master
      example.com/job: pytorchjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: master
    name: pytorchjob-master-0
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: 1d44d85d-a3e4-4f8c-a77f-4c272034f37d
    uid: 93f9598b-c00b-4ec2-8830-bbdd79ffa5c8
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
        name: kube-api-access-ktbcp
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-ktbcp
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
      lastTransitionTime: "2026-12-31T06:54:17Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:17Z"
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
          startedAt: "2026-12-31T06:54:17Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:17Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:17Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-n6puq2
      batchlifecycle.dev/pod-set: worker
      example.com/job: pytorchjob
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: pytorchjob-worker-0
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: 1d44d85d-a3e4-4f8c-a77f-4c272034f37d
    uid: 252c168d-6bcf-4718-ada1-8c2184d885d0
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
        name: kube-api-access-cp6gb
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
        name: kube-api-access-cp6gb
        readOnly: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-cp6gb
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
      lastTransitionTime: "2026-12-31T06:54:17Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:17Z"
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
          startedAt: "2026-12-31T06:54:17Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-31T06:54:17Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-31T06:54:24Z"
    generateName: raycluster-gpus-worker-
    generation: 1
    labels:
      app.kubernetes.io/created-by: kuberay-operator
      app.kubernetes.io/name: kuberay
      batchlifecycle.dev/gang: raycluster-raycluster-4o53ii
      batchlifecycle.dev/pod-set: gpus
      example.com/job: raycluster
      ray.io/cluster: raycluster
      ray.io/group: gpus
      ray.io/identifier: raycluster-worker
      ray.io/is-ray-node: "yes"
      ray.io/node-type: worker
      ray.io/worker-group-replica-index: "0"
    name: raycluster-gpus-worker-snznd
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: RayCluster
      name: raycluster
      uid: 06ba698d-ccba-445a-b15f-d3c7747a2197
    uid: 9092ed26-f619-4338-bcf7-af081b2b945e
  spec:
    containers:
    - args:
      - 'ulimit -n ${RAY_START_ULIMIT_OPEN_FILES:-65536}; ray start  --address=raycluster-head-svc.wdn5nll.svc.cluster.local:6379  --block  --dashboard-agent-listen-port=52365  --metrics-export-port=8080  --num-gpus=1 '
      command:
      - /bin/bash
      - -c
      - --
      env:
      - name: RAY_AUTH_MODE
        value: disabled
      - name: FQ_RAY_IP
        value: raycluster-head-svc.wdn5nll.svc.cluster.local
      - name: RAY_IP
        value: raycluster-head-svc
      - name: RAY_CLUSTER_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/cluster']
      - name: RAY_CLUSTER_NAMESPACE
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.namespace
      - name: RAY_CLOUD_INSTANCE_ID
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.name
      - name: RAY_NODE_TYPE_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/group']
      - name: KUBERAY_GEN_RAY_START_CMD
        value: 'ray start  --address=raycluster-head-svc.wdn5nll.svc.cluster.local:6379  --block  --dashboard-agent-listen-port=52365  --metrics-export-port=8080  --num-gpus=1 '
      - name: RAY_PORT
        value: "6379"
      - name: RAY_ADDRESS
        value: raycluster-head-svc.wdn5nll.svc.cluster.local:6379
      - name: RAY_USAGE_STATS_KUBERAY_IN_USE
        value: "1"
      - name: RAY_DASHBOARD_ENABLE_K8S_DISK_USAGE
        value: "1"
      image: simulated
      imagePullPolicy: Always
      livenessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success
        failureThreshold: 120
        initialDelaySeconds: 30
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 2
      name: main
      ports:
      - containerPort: 8080
        name: metrics
        protocol: TCP
      readinessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success
        failureThreshold: 10
        initialDelaySeconds: 10
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 2
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /dev/shm
        name: shared-mem
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-g68xw
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - args:
      - "\n\t\t\t\t\tSECONDS=0\n\t\t\t\t\twhile true; do\n\t\t\t\t\t\tif (( SECONDS
        <= 120 )); then\n\t\t\t\t\t\t\tif ray health-check --address raycluster-head-svc.wdn5nll.svc.cluster.local:6379
        > /dev/null 2>&1; then\n\t\t\t\t\t\t\t\techo \"GCS is ready.\"\n\t\t\t\t\t\t\t\tbreak\n\t\t\t\t\t\t\tfi\n\t\t\t\t\t\t\techo
        \"$SECONDS seconds elapsed: Waiting for GCS to be ready.\"\n\t\t\t\t\t\telse\n\t\t\t\t\t\t\tif
        ray health-check --address raycluster-head-svc.wdn5nll.svc.cluster.local:6379;
        then\n\t\t\t\t\t\t\t\techo \"GCS is ready. Any error messages above can be
        safely ignored.\"\n\t\t\t\t\t\t\t\tbreak\n\t\t\t\t\t\t\tfi\n\t\t\t\t\t\t\techo
        \"$SECONDS seconds elapsed: Still waiting for GCS to be ready. For troubleshooting,
        refer to the FAQ at https://docs.ray.io/en/master/cluster/kubernetes/troubleshooting.html.\"\n\t\t\t\t\t\tfi\n\t\t\t\t\t\tsleep
        5\n\t\t\t\t\tdone\n\t\t\t\t"
      command:
      - /bin/bash
      - -c
      - --
      env:
      - name: RAY_AUTH_MODE
        value: disabled
      - name: FQ_RAY_IP
        value: raycluster-head-svc.wdn5nll.svc.cluster.local
      - name: RAY_IP
        value: raycluster-head-svc
      image: simulated
      imagePullPolicy: Always
      name: wait-gcs-ready
      resources:
        limits:
          cpu: 200m
          memory: 256Mi
        requests:
          cpu: 200m
          memory: 256Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-g68xw
        readOnly: true
    nodeName: wdn5nll-1
    nodeSelector:
      example.com/pool: wdn5nll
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
    - emptyDir:
        medium: Memory
      name: shared-mem
    - name: kube-api-access-g68xw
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
      lastTransitionTime: "2026-12-31T06:54:25Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:24Z"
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
          startedAt: "2026-12-31T06:54:25Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-31T06:54:25Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      ray.io/ft-enabled: "false"
      ray.io/kuberay-version: v1.8.0
      ray.io/upgrade-strategy-recreate-hash: M8IHDRNV72QCU7ETEJ7JA73GLEDLRC93
    creationTimestamp: "2026-12-31T06:54:24Z"
    generateName: raycluster-head-
    generation: 1
    labels:
      app.kubernetes.io/created-by: kuberay-operator
      app.kubernetes.io/name: kuberay
      batchlifecycle.dev/gang: raycluster-raycluster-4o53ii
      batchlifecycle.dev/pod-set: head
      example.com/job: raycluster
      example.com/leader: head
      ray.io/cluster: raycluster
      ray.io/group: headgroup
      ray.io/identifier: raycluster-head
      ray.io/is-ray-node: "yes"
      ray.io/node-type: head
    name: raycluster-head-t84cw
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: RayCluster
      name: raycluster
      uid: 06ba698d-ccba-445a-b15f-d3c7747a2197
    uid: a112cc2f-b6fe-4ca1-991f-bc8ccaacbba2
  spec:
    containers:
    - args:
      - 'ulimit -n ${RAY_START_ULIMIT_OPEN_FILES:-65536}; ray start --head  --block  --dashboard-agent-listen-port=52365  --dashboard-host=0.0.0.0  --metrics-export-port=8080 '
      command:
      - /bin/bash
      - -c
      - --
      env:
      - name: RAY_AUTH_MODE
        value: disabled
      - name: RAY_CLUSTER_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/cluster']
      - name: RAY_CLUSTER_NAMESPACE
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.namespace
      - name: RAY_CLOUD_INSTANCE_ID
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.name
      - name: RAY_NODE_TYPE_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/group']
      - name: KUBERAY_GEN_RAY_START_CMD
        value: 'ray start --head  --block  --dashboard-agent-listen-port=52365  --dashboard-host=0.0.0.0  --metrics-export-port=8080 '
      - name: RAY_PORT
        value: "6379"
      - name: RAY_ADDRESS
        value: 127.0.0.1:6379
      - name: RAY_USAGE_STATS_KUBERAY_IN_USE
        value: "1"
      - name: RAY_USAGE_STATS_EXTRA_TAGS
        value: kuberay_version=v1.8.0;kuberay_crd=RayCluster
      - name: RAY_DASHBOARD_ENABLE_K8S_DISK_USAGE
        value: "1"
      image: simulated
      imagePullPolicy: Always
      livenessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success && wget --tries 1 -T 10 -q -O- http://localhost:8265/api/gcs_healthz
            | grep success
        failureThreshold: 120
        initialDelaySeconds: 30
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 5
      name: main
      ports:
      - containerPort: 8080
        name: metrics
        protocol: TCP
      readinessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success && wget --tries 1 -T 10 -q -O- http://localhost:8265/api/gcs_healthz
            | grep success
        failureThreshold: 10
        initialDelaySeconds: 10
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 5
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /dev/shm
        name: shared-mem
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-qht5d
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - emptyDir:
        medium: Memory
      name: shared-mem
    - name: kube-api-access-qht5d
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
      lastTransitionTime: "2026-12-31T06:54:25Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:24Z"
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
          startedAt: "2026-12-31T06:54:25Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:25Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:20Z"
    generateName: rayjob-jgr8j-gpus-worker-
    generation: 1
    labels:
      app.kubernetes.io/created-by: kuberay-operator
      app.kubernetes.io/name: kuberay
      batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
      batchlifecycle.dev/pod-set: gpus
      example.com/job: rayjob
      ray.io/cluster: rayjob-jgr8j
      ray.io/group: gpus
      ray.io/identifier: rayjob-jgr8j-worker
      ray.io/is-ray-node: "yes"
      ray.io/node-type: worker
      ray.io/worker-group-replica-index: "0"
    name: rayjob-jgr8j-gpus-worker-46cdv
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: RayCluster
      name: rayjob-jgr8j
      uid: 05a7e7b9-98d1-42c5-9e66-f82b651f4341
    uid: 016d4daf-3e76-4ae2-99be-9dd8d9720d94
  spec:
    containers:
    - args:
      - 'ulimit -n ${RAY_START_ULIMIT_OPEN_FILES:-65536}; ray start  --address=rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:6379  --block  --dashboard-agent-listen-port=52365  --metrics-export-port=8080  --num-gpus=1 '
      command:
      - /bin/bash
      - -c
      - --
      env:
      - name: RAY_AUTH_MODE
        value: disabled
      - name: FQ_RAY_IP
        value: rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local
      - name: RAY_IP
        value: rayjob-jgr8j-head-svc
      - name: RAY_CLUSTER_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/cluster']
      - name: RAY_CLUSTER_NAMESPACE
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.namespace
      - name: RAY_CLOUD_INSTANCE_ID
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.name
      - name: RAY_NODE_TYPE_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/group']
      - name: KUBERAY_GEN_RAY_START_CMD
        value: 'ray start  --address=rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:6379  --block  --dashboard-agent-listen-port=52365  --metrics-export-port=8080  --num-gpus=1 '
      - name: RAY_PORT
        value: "6379"
      - name: RAY_ADDRESS
        value: rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:6379
      - name: RAY_USAGE_STATS_KUBERAY_IN_USE
        value: "1"
      - name: RAY_DASHBOARD_ENABLE_K8S_DISK_USAGE
        value: "1"
      image: simulated
      imagePullPolicy: Always
      livenessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success
        failureThreshold: 120
        initialDelaySeconds: 30
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 2
      name: main
      ports:
      - containerPort: 8080
        name: metrics
        protocol: TCP
      readinessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success
        failureThreshold: 10
        initialDelaySeconds: 10
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 2
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /dev/shm
        name: shared-mem
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-mdf8k
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - args:
      - "\n\t\t\t\t\tSECONDS=0\n\t\t\t\t\twhile true; do\n\t\t\t\t\t\tif (( SECONDS
        <= 120 )); then\n\t\t\t\t\t\t\tif ray health-check --address rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:6379
        > /dev/null 2>&1; then\n\t\t\t\t\t\t\t\techo \"GCS is ready.\"\n\t\t\t\t\t\t\t\tbreak\n\t\t\t\t\t\t\tfi\n\t\t\t\t\t\t\techo
        \"$SECONDS seconds elapsed: Waiting for GCS to be ready.\"\n\t\t\t\t\t\telse\n\t\t\t\t\t\t\tif
        ray health-check --address rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:6379;
        then\n\t\t\t\t\t\t\t\techo \"GCS is ready. Any error messages above can be
        safely ignored.\"\n\t\t\t\t\t\t\t\tbreak\n\t\t\t\t\t\t\tfi\n\t\t\t\t\t\t\techo
        \"$SECONDS seconds elapsed: Still waiting for GCS to be ready. For troubleshooting,
        refer to the FAQ at https://docs.ray.io/en/master/cluster/kubernetes/troubleshooting.html.\"\n\t\t\t\t\t\tfi\n\t\t\t\t\t\tsleep
        5\n\t\t\t\t\tdone\n\t\t\t\t"
      command:
      - /bin/bash
      - -c
      - --
      env:
      - name: RAY_AUTH_MODE
        value: disabled
      - name: FQ_RAY_IP
        value: rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local
      - name: RAY_IP
        value: rayjob-jgr8j-head-svc
      image: simulated
      imagePullPolicy: Always
      name: wait-gcs-ready
      resources:
        limits:
          cpu: 200m
          memory: 256Mi
        requests:
          cpu: 200m
          memory: 256Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-mdf8k
        readOnly: true
    nodeName: wdn5nll-1
    nodeSelector:
      example.com/pool: wdn5nll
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
    - emptyDir:
        medium: Memory
      name: shared-mem
    - name: kube-api-access-mdf8k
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
      lastTransitionTime: "2026-12-31T06:54:20Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:20Z"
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
          startedAt: "2026-12-31T06:54:20Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-31T06:54:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
      ray.io/ft-enabled: "false"
      ray.io/kuberay-version: v1.8.0
      ray.io/upgrade-strategy-recreate-hash: LDUIL5D5OSULEHGSHAEPIMOIBGJ4OEVC
    creationTimestamp: "2026-12-31T06:54:20Z"
    generateName: rayjob-jgr8j-head-
    generation: 1
    labels:
      app.kubernetes.io/created-by: kuberay-operator
      app.kubernetes.io/name: kuberay
      batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
      batchlifecycle.dev/pod-set: head
      example.com/job: rayjob
      example.com/leader: head
      ray.io/cluster: rayjob-jgr8j
      ray.io/group: headgroup
      ray.io/identifier: rayjob-jgr8j-head
      ray.io/is-ray-node: "yes"
      ray.io/node-type: head
    name: rayjob-jgr8j-head-zklgb
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: RayCluster
      name: rayjob-jgr8j
      uid: 05a7e7b9-98d1-42c5-9e66-f82b651f4341
    uid: 0a09b91e-0f36-422d-a90f-b8670d512e62
  spec:
    containers:
    - args:
      - 'ulimit -n ${RAY_START_ULIMIT_OPEN_FILES:-65536}; ray start --head  --block  --dashboard-agent-listen-port=52365  --dashboard-host=0.0.0.0  --metrics-export-port=8080 '
      command:
      - /bin/bash
      - -c
      - --
      env:
      - name: RAY_AUTH_MODE
        value: disabled
      - name: RAY_CLUSTER_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/cluster']
      - name: RAY_CLUSTER_NAMESPACE
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.namespace
      - name: RAY_CLOUD_INSTANCE_ID
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.name
      - name: RAY_NODE_TYPE_NAME
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['ray.io/group']
      - name: KUBERAY_GEN_RAY_START_CMD
        value: 'ray start --head  --block  --dashboard-agent-listen-port=52365  --dashboard-host=0.0.0.0  --metrics-export-port=8080 '
      - name: RAY_PORT
        value: "6379"
      - name: RAY_ADDRESS
        value: 127.0.0.1:6379
      - name: RAY_USAGE_STATS_KUBERAY_IN_USE
        value: "1"
      - name: RAY_USAGE_STATS_EXTRA_TAGS
        value: kuberay_version=v1.8.0;kuberay_crd=RayJob
      - name: RAY_DASHBOARD_ENABLE_K8S_DISK_USAGE
        value: "1"
      image: simulated
      imagePullPolicy: Always
      livenessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success && wget --tries 1 -T 10 -q -O- http://localhost:8265/api/gcs_healthz
            | grep success
        failureThreshold: 120
        initialDelaySeconds: 30
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 5
      name: main
      ports:
      - containerPort: 8080
        name: metrics
        protocol: TCP
      readinessProbe:
        exec:
          command:
          - bash
          - -c
          - wget --tries 1 -T 2 -q -O- http://localhost:52365/api/local_raylet_healthz
            | grep success && wget --tries 1 -T 10 -q -O- http://localhost:8265/api/gcs_healthz
            | grep success
        failureThreshold: 10
        initialDelaySeconds: 10
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 5
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /dev/shm
        name: shared-mem
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-t5px8
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - emptyDir:
        medium: Memory
      name: shared-mem
    - name: kube-api-access-t5px8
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
      lastTransitionTime: "2026-12-31T06:54:20Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:20Z"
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
          startedAt: "2026-12-31T06:54:20Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:20Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: rayjob-
    generation: 1
    labels:
      app.kubernetes.io/created-by: kuberay-operator
      batch.kubernetes.io/controller-uid: 3705dd07-bf80-4f7d-aeff-9d54bf71a210
      batch.kubernetes.io/job-name: rayjob
      batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
      batchlifecycle.dev/pod-set: submitter
      controller-uid: 3705dd07-bf80-4f7d-aeff-9d54bf71a210
      example.com/job: rayjob
      example.com/leader: "true"
      job-name: rayjob
      ray.io/originated-from-cr-name: rayjob
      ray.io/originated-from-crd: RayJob
    name: rayjob-xl6qb
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: rayjob
      uid: 3705dd07-bf80-4f7d-aeff-9d54bf71a210
    uid: eecb308d-8d41-44bf-8e90-73263a60d708
  spec:
    containers:
    - args:
      - |-
        until python -c '
        import os
        import sys
        import urllib.request

        address = (
            os.environ.get("RAY_API_SERVER_ADDRESS")
            or os.environ.get("RAY_ADDRESS")
            or sys.argv[1]
        )
        health_url = address.rstrip("/") + "/api/gcs_healthz"
        with urllib.request.urlopen(health_url, timeout=10) as response:
            sys.exit(0 if b"success" in response.read() else 1)
        ' 'http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265' >/dev/null 2>&1 ; do echo "Waiting for Ray Dashboard GCS to become healthy at http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 ..." ; sleep 2 ; done ; if ! ray job status --address http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 rayjob-rtvkx >/dev/null 2>&1 ; then ray job submit --address http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 --no-wait --submission-id rayjob-rtvkx -- train ; fi ; ray job logs --address http://rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265 --follow rayjob-rtvkx
      command:
      - /bin/bash
      - -ce
      - --
      env:
      - name: PYTHONUNBUFFERED
        value: "1"
      - name: RAY_DASHBOARD_ADDRESS
        value: rayjob-jgr8j-head-svc.wdn5nll.svc.cluster.local:8265
      - name: RAY_JOB_SUBMISSION_ID
        value: rayjob-rtvkx
      - name: RAY_AUTH_MODE
        value: disabled
      image: simulated
      imagePullPolicy: Always
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-p29vc
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-p29vc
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
      lastTransitionTime: "2026-12-31T06:54:20Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:20Z"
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
          startedAt: "2026-12-31T06:54:20Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:28Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: starting-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: e74c167a-c3b6-400f-a0be-f62206410752
      batch.kubernetes.io/job-name: starting
      batchlifecycle.dev/gang: job-starting-wapf4t
      batchlifecycle.dev/pod-set: main
      controller-uid: e74c167a-c3b6-400f-a0be-f62206410752
      example.com/job: starting
      job-name: starting
    name: starting-vkxpx
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: starting
      uid: e74c167a-c3b6-400f-a0be-f62206410752
    uid: 6d9da484-ab10-41e4-974d-d8f8f1bda3b2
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
        name: kube-api-access-j9xn9
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-j9xn9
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
      lastTransitionTime: "2026-12-31T06:54:28Z"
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
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
      sandbox.batchlifecycle.dev/never-terminate: "true"
    creationTimestamp: "2026-12-31T06:54:28Z"
    deletionGracePeriodSeconds: 60
    deletionTimestamp: "2026-12-31T06:55:29Z"
    generateName: stopping-
    generation: 2
    labels:
      batch.kubernetes.io/controller-uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
      batch.kubernetes.io/job-name: stopping
      batchlifecycle.dev/gang: job-stopping-gpenxl
      batchlifecycle.dev/pod-set: main
      controller-uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
      example.com/job: stopping
      job-name: stopping
    name: stopping-cb46r
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: stopping
      uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
    uid: 25c58663-a8ed-4d59-b47b-9b99afbb2b3c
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
        name: kube-api-access-8qpc2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-2
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-8qpc2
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
      lastTransitionTime: "2026-12-31T06:54:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:29Z"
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
          startedAt: "2026-12-31T06:54:29Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
      sandbox.batchlifecycle.dev/run-for: 100ms
    creationTimestamp: "2026-12-31T06:54:26Z"
    generateName: succeeded-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
      batch.kubernetes.io/job-name: succeeded
      batchlifecycle.dev/gang: job-succeeded-r4spvb
      batchlifecycle.dev/pod-set: main
      controller-uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
      example.com/job: succeeded
      job-name: succeeded
    name: succeeded-w6s87
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: succeeded
      uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
    uid: 27b43510-41da-430f-935e-1b2cf2b3add0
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
        name: kube-api-access-2bqzg
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-1
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-2bqzg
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
      lastTransitionTime: "2026-12-31T06:54:26Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:26Z"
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
          finishedAt: "2026-12-31T06:54:26Z"
          startedAt: null
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:26Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "0"
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:25Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: sweep-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: sweep
      batchlifecycle.dev/gang: job-sweep-rvifsx
      batchlifecycle.dev/pod-set: main
      controller-uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
      example.com/job: sweep
      job-name: sweep
    name: sweep-0-vckjh
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: sweep
      uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
    uid: e30879db-ed71-4eed-83ba-e0e4ec2d9104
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
          nvidia.com/gpu: "8"
        requests:
          nvidia.com/gpu: "8"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fv8gr
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: sweep-0
    nodeName: wdn5nll-3
    nodeSelector:
      example.com/model: wdn5nll-new
      example.com/pool: wdn5nll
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
    - name: kube-api-access-fv8gr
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
      lastTransitionTime: "2026-12-31T06:54:25Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:25Z"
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
          startedAt: "2026-12-31T06:54:25Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:25Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:18Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-2jqple
      batchlifecycle.dev/pod-set: chief
      example.com/job: tfjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: chief
    name: tfjob-chief-0
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: 43a87975-edc7-4e3b-b623-6e528e72967c
    uid: 7dc2afe0-3cc2-4874-9597-a872803e85e0
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.wdn5nll.svc:2222"],"worker":["tfjob-worker-0.wdn5nll.svc:2222"]},"task":{"type":"chief","index":0},"environment":"cloud"}'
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
        name: kube-api-access-qlrbs
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-qlrbs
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
      lastTransitionTime: "2026-12-31T06:54:18Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:18Z"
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
          startedAt: "2026-12-31T06:54:18Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:18Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:18Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-2jqple
      batchlifecycle.dev/pod-set: worker
      example.com/job: tfjob
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: tfjob-worker-0
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: 43a87975-edc7-4e3b-b623-6e528e72967c
    uid: 4e4a61ea-19bd-4ad8-89b1-285c9152b202
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.wdn5nll.svc:2222"],"worker":["tfjob-worker-0.wdn5nll.svc:2222"]},"task":{"type":"worker","index":0},"environment":"cloud"}'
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
        name: kube-api-access-99hwh
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wdn5nll-0
    nodeSelector:
      example.com/pool: wdn5nll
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
    - name: kube-api-access-99hwh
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
      lastTransitionTime: "2026-12-31T06:54:18Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:18Z"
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
          startedAt: "2026-12-31T06:54:18Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:18Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "0"
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 5b9208d042c0bff08c158c78ce6e2926cff64d6e
      jobset.sigs.k8s.io/jobset-name: trainjob
      jobset.sigs.k8s.io/jobset-uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
      jobset.sigs.k8s.io/replicatedjob-name: node
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
      karpenter.sh/do-not-disrupt: "true"
    creationTimestamp: "2026-12-31T06:54:20Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: trainjob-node-0-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fb41081c-2762-4700-bcc4-1f306d8c180e
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: trainjob-node-0
      batchlifecycle.dev/gang: trainjob-trainjob-zg6mgm
      batchlifecycle.dev/pod-set: node
      controller-uid: fb41081c-2762-4700-bcc4-1f306d8c180e
      example.com/job: trainjob
      job-name: trainjob-node-0
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 5b9208d042c0bff08c158c78ce6e2926cff64d6e
      jobset.sigs.k8s.io/jobset-name: trainjob
      jobset.sigs.k8s.io/jobset-uid: 60041f2e-9bd9-4676-a1b6-e9e835f6e743
      jobset.sigs.k8s.io/priority: "1000"
      jobset.sigs.k8s.io/replicatedjob-name: node
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: trainjob-node-0-0-zzx9n
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: trainjob-node-0
      uid: fb41081c-2762-4700-bcc4-1f306d8c180e
    uid: bb818d93-a894-44f8-9209-7b2dc5a679bb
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
      name: node
      resources:
        limits:
          nvidia.com/gpu: "1"
        requests:
          nvidia.com/gpu: "1"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jgqkb
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: trainjob-node-0-0
    nodeName: wdn5nll-1
    nodeSelector:
      example.com/pool: wdn5nll
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Never
    schedulerName: batch-lifecycle
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: trainjob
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
    - name: kube-api-access-jgqkb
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
      lastTransitionTime: "2026-12-31T06:54:20Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T06:54:20Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: simulated
      imageID: ""
      lastState: {}
      name: node
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-31T06:54:20Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T06:54:20Z"
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:19Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta1-jmjo5e
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: c8f822f8-dda1-4ce1-925f-414f83f8528b
    uid: f4eb7983-78f2-4815-be08-eb8f968c1a09
  spec:
    fingerprint: fwllmm7tzmhk2ibh
    job:
      apiVersion: workload.codeflare.dev/v1beta1
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: c8f822f8-dda1-4ce1-925f-414f83f8528b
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
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-jmjo5e
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta1
        resourceName: appwrapper-v1beta1
      name: job
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:19.201158Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:19.219708Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:19.366942Z"
      startedAt: "2026-12-31T06:54:19.219708Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        job: 1
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:19Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta2-6oqf6z
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: 5f9ba220-7724-4316-b6f3-1e0c3b07591f
    uid: ef126b0d-e286-4b0f-b401-bf5b19cdd34d
  spec:
    fingerprint: 5uzzvyuaphbo2qik
    job:
      apiVersion: workload.codeflare.dev/v1beta2
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: 5f9ba220-7724-4316-b6f3-1e0c3b07591f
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
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-6oqf6z
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta2
        workload.codeflare.dev/appwrapper: appwrapper-v1beta2
      name: job
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:19.461042Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:19.476784Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:19.620307Z"
      startedAt: "2026-12-31T06:54:19.476784Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        job: 1
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:25Z"
    generation: 2
    name: job-dependent-mmfqus
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: dependent
      uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
    uid: 0b5c4c12-ea61-4669-bfad-4a448079a955
  spec:
    fingerprint: u3bovkmyc2f6q5f2
    job:
      apiVersion: batch/v1
      kind: Job
      name: dependent
      uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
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
        batch.kubernetes.io/controller-uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
        batch.kubernetes.io/job-name: dependent
        batchlifecycle.dev/gang: job-dependent-mmfqus
        batchlifecycle.dev/pod-set: main
        controller-uid: 464894ca-7445-4ea1-983a-52cadb2b82d6
        example.com/job: dependent
        job-name: dependent
      name: main
      quota: {}
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:25.637332Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 0
    dependencies:
    - job:
        apiVersion: batch/v1
        kind: Job
        name: queued
        uid: 0da18c16-d05e-4034-b6e5-352b842fe347
      name: queued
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
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
    message: waits for job/queued to succeed
    phase: Queued
    preemptions: 0
    reason: Dependency
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:27Z"
    generation: 4
    name: job-failed-xkzutg
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: failed
      uid: 65163263-e796-49fe-985a-9575c41d7e7a
    uid: d4b05182-6ecf-4ee8-bdc7-b7b52e764a95
  spec:
    fingerprint: wimrp5smsdana3v7
    job:
      apiVersion: batch/v1
      kind: Job
      name: failed
      uid: 65163263-e796-49fe-985a-9575c41d7e7a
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
        batch.kubernetes.io/controller-uid: 65163263-e796-49fe-985a-9575c41d7e7a
        batch.kubernetes.io/job-name: failed
        batchlifecycle.dev/gang: job-failed-xkzutg
        batchlifecycle.dev/pod-set: main
        controller-uid: 65163263-e796-49fe-985a-9575c41d7e7a
        example.com/job: failed
        job-name: failed
      name: main
      quota: {}
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:27.138767Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:27Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-24dj4 on node wdn5nll-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T06:54:27Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-24dj4 on node wdn5nll-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failures: 1
    finishedAt: "2026-12-31T06:54:27.726884Z"
    history:
    - admittedAt: "2026-12-31T06:54:27.168012Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-31T06:54:27Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: wdn5nll-1
        pod: failed-24dj4
        startedAt: "2026-12-31T06:54:27Z"
      message: 'pod failed-24dj4 on node wdn5nll-1 failed: container main exited with
        code 1 (failure 1, backoffLimit 0)'
      nodes:
      - wdn5nll-1
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-31T06:54:27.297125Z"
      startedAt: "2026-12-31T06:54:27.168012Z"
      stoppedAt: "2026-12-31T06:54:27.627249Z"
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
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      nodeFailures:
      - at: "2026-12-31T06:54:27Z"
        failures: 1
        message: 'pod failed-24dj4 on node wdn5nll-1 failed: container main exited
          with code 1'
        node: wdn5nll-1
        ranSeconds: 1
      queuesAbove:
      - root
      stop:
        at: "2026-12-31T06:54:27.627249Z"
        message: 'gave up after 1 failure in 1 attempt: pod failed-24dj4 on node wdn5nll-1
          failed: container main exited with code 1 (failure 1, backoffLimit 0)'
        next: Failed
        reason: BackoffLimitExceeded
    message: 'gave up after 1 failure in 1 attempt: pod failed-24dj4 on node wdn5nll-1
      failed: container main exited with code 1 (failure 1, backoffLimit 0)'
    phase: Failed
    preemptions: 0
    reason: BackoffLimitExceeded
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:17Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: job-job-mbpdnc
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: job
      uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
    uid: 894a54cc-12cf-48c1-ad0b-2160a417936c
  spec:
    fingerprint: d33zehyhq4jh2ian
    job:
      apiVersion: batch/v1
      kind: Job
      name: job
      uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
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
        batch.kubernetes.io/controller-uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
        batch.kubernetes.io/job-name: job
        batchlifecycle.dev/gang: job-job-mbpdnc
        batchlifecycle.dev/pod-set: main
        controller-uid: eae3c00d-fc86-44bf-872d-e706b8c3cca9
        example.com/job: job
        job-name: job
      name: main
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:17.223493Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:17.236802Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:17.332692Z"
      startedAt: "2026-12-31T06:54:17.236802Z"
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
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        main: 1
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:28Z"
    generation: 5
    name: job-paused-ui25er
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: paused
      uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
    uid: 4ec595d4-09ee-411d-84d4-e1e279e3698f
  spec:
    fingerprint: 2g7l6h7sjlwpkyxk
    job:
      apiVersion: batch/v1
      kind: Job
      name: paused
      uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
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
        batch.kubernetes.io/controller-uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
        batch.kubernetes.io/job-name: paused
        batchlifecycle.dev/gang: job-paused-ui25er
        batchlifecycle.dev/pod-set: main
        controller-uid: f466cbf3-e60f-4f1e-b819-3ceb4ef43c7b
        example.com/job: paused
        job-name: paused
      name: main
      quota: {}
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:28.237484Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:28.256484Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wdn5nll-1
        pod: paused-znb4k
        startedAt: "2026-12-31T06:54:28Z"
      message: paused after 0s of run time, by the annotation batchlifecycle.dev/paused
        or the job's suspend field
      nodes:
      - wdn5nll-1
      number: 1
      reason: Paused
      runningAt: "2026-12-31T06:54:28.344629Z"
      startedAt: "2026-12-31T06:54:28.256484Z"
      stoppedAt: "2026-12-31T06:54:28.485951Z"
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
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        main: 1
    message: paused after 0s of run time, by the annotation batchlifecycle.dev/paused
      or the job's suspend field
    phase: Paused
    preemptions: 0
    reason: Paused
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:29Z"
    generation: 2
    name: job-preempting-nytsbb
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: preempting
      uid: 20640c1a-876a-4913-85d9-abfde709e695
    uid: 0ead64a7-ea8f-4774-b14a-9435e0e83a9b
  spec:
    fingerprint: ae4hqz2lxqqlbkyz
    job:
      apiVersion: batch/v1
      kind: Job
      name: preempting
      uid: 20640c1a-876a-4913-85d9-abfde709e695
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
        batch.kubernetes.io/controller-uid: 20640c1a-876a-4913-85d9-abfde709e695
        batch.kubernetes.io/job-name: preempting
        batchlifecycle.dev/gang: job-preempting-nytsbb
        batchlifecycle.dev/pod-set: main
        controller-uid: 20640c1a-876a-4913-85d9-abfde709e695
        example.com/job: preempting
        job-name: preempting
      name: main
      quota:
        priorityClassName: medium
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 100
    priorityClassName: medium
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:29.537341Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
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
        value: 600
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
      - wdn5nll-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:29Z"
    generation: 2
    name: job-queued-5rqm6d
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: queued
      uid: 0da18c16-d05e-4034-b6e5-352b842fe347
    uid: 90db640e-7112-4a34-9a19-db657e6b565f
  spec:
    fingerprint: gb4wqb7daxp5en2y
    job:
      apiVersion: batch/v1
      kind: Job
      name: queued
      uid: 0da18c16-d05e-4034-b6e5-352b842fe347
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
        batch.kubernetes.io/controller-uid: 0da18c16-d05e-4034-b6e5-352b842fe347
        batch.kubernetes.io/job-name: queued
        batchlifecycle.dev/gang: job-queued-5rqm6d
        batchlifecycle.dev/pod-set: main
        controller-uid: 0da18c16-d05e-4034-b6e5-352b842fe347
        example.com/job: queued
        job-name: queued
      name: main
      quota: {}
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:29.743275Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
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
        value: 600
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
      more: 4 Insufficient nvidia.com/gpu); preemption is no help, as jobs of its
      queue have no lower priority, and it has no guarantee left to reclaim; it waits
      for AppWrapper appwrapper-v1beta2, which has no deadline'
    outlook:
      booking:
        nodes:
        - wdn5nll-0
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
    creationTimestamp: "2026-12-31T06:54:28Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 1
    name: job-starting-wapf4t
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: starting
      uid: e74c167a-c3b6-400f-a0be-f62206410752
    uid: 372618d9-e3e4-4d19-a4e1-1a7adbbcf0cf
  spec:
    fingerprint: 2hdvf3hog4rdgjja
    job:
      apiVersion: batch/v1
      kind: Job
      name: starting
      uid: e74c167a-c3b6-400f-a0be-f62206410752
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
        batch.kubernetes.io/controller-uid: e74c167a-c3b6-400f-a0be-f62206410752
        batch.kubernetes.io/job-name: starting
        batchlifecycle.dev/gang: job-starting-wapf4t
        batchlifecycle.dev/pod-set: main
        controller-uid: e74c167a-c3b6-400f-a0be-f62206410752
        example.com/job: starting
        job-name: starting
      name: main
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:28.766681Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:28.780567Z"
      nodes:
      - wdn5nll-1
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
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        main: 1
    message: 'attempt 1: 1 pod placed on 1 node'
    phase: Starting
    placement:
      nodes:
      - wdn5nll-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:28Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 3
    name: job-stopping-gpenxl
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: stopping
      uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
    uid: fbc71161-e986-4f9e-86fb-1d010e4a8a92
  spec:
    fingerprint: yl4qbox6xhz65pne
    job:
      apiVersion: batch/v1
      kind: Job
      name: stopping
      uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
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
        batch.kubernetes.io/controller-uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
        batch.kubernetes.io/job-name: stopping
        batchlifecycle.dev/gang: job-stopping-gpenxl
        batchlifecycle.dev/pod-set: main
        controller-uid: 7c434012-0f65-4a95-87c0-2300123dc8a4
        example.com/job: stopping
        job-name: stopping
      name: main
      quota: {}
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:28.919641Z"
    submitter: admin
    terminationGracePeriodSeconds: 3600
  status:
    activeSeconds: 1
    attempts: 1
    failures: 0
    goodput:
      preemptionSeconds: 1
      runningSeconds: 1
    history:
    - admittedAt: "2026-12-31T06:54:28.944115Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wdn5nll-2
        pod: stopping-cb46r
        startedAt: "2026-12-31T06:54:29Z"
      message: preempted by Job preempting, of priority 100 to its 0; this costs no
        retry
      nodes:
      - wdn5nll-2
      number: 1
      reason: Preempted
      runningAt: "2026-12-31T06:54:29.040932Z"
      startedAt: "2026-12-31T06:54:29.000000Z"
      stoppedAt: "2026-12-31T06:54:29.594731Z"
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
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        main: 1
      stop:
        at: "2026-12-31T06:54:29.594731Z"
        message: preempted by Job preempting, of priority 100 to its 0; this costs
          no retry
        next: Queued
        reason: Preempted
    message: preempted by Job preempting, of priority 100 to its 0; this costs no
      retry
    phase: Stopping
    placement:
      nodes:
      - wdn5nll-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 1
    reason: Preempted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:26Z"
    generation: 3
    name: job-succeeded-r4spvb
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: succeeded
      uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
    uid: 9e045732-e0be-4fec-a161-c94899dbb02a
  spec:
    fingerprint: sybe3s6yxn4eepxc
    job:
      apiVersion: batch/v1
      kind: Job
      name: succeeded
      uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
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
        batch.kubernetes.io/controller-uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
        batch.kubernetes.io/job-name: succeeded
        batchlifecycle.dev/gang: job-succeeded-r4spvb
        batchlifecycle.dev/pod-set: main
        controller-uid: bab414c5-8f5a-4ae6-bac3-dd11edcd7749
        example.com/job: succeeded
        job-name: succeeded
      name: main
      quota: {}
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:26.021632Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 1
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-31T06:54:27Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T06:54:27Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Succeeded
    failures: 0
    finishedAt: "2026-12-31T06:54:27.045537Z"
    goodput:
      runningSeconds: 1
    history:
    - admittedAt: "2026-12-31T06:54:26.039524Z"
      members:
      - container: main
        exitCode: 0
        finishedAt: "2026-12-31T06:54:26Z"
        node: wdn5nll-1
        pod: succeeded-w6s87
        startedAt: "2026-12-31T06:54:26Z"
      message: succeeded after 1s of run time in 1 attempt
      nodes:
      - wdn5nll-1
      number: 1
      reason: Completed
      runningAt: "2026-12-31T06:54:26.137220Z"
      startedAt: "2026-12-31T06:54:26.039524Z"
      stoppedAt: "2026-12-31T06:54:27.045537Z"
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
        value: 600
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
        at: "2026-12-31T06:54:27.045537Z"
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
    creationTimestamp: "2026-12-31T06:54:25Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: job-sweep-rvifsx
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: sweep
      uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
    uid: 82a8d9a3-f0f3-4c5f-ade4-f02dd11bb813
  spec:
    fingerprint: 25svziuvwfqqjtzb
    job:
      apiVersion: batch/v1
      kind: Job
      name: sweep
      uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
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
        batch.kubernetes.io/controller-uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
        batch.kubernetes.io/job-name: sweep
        batchlifecycle.dev/gang: job-sweep-rvifsx
        batchlifecycle.dev/pod-set: main
        controller-uid: ff9743ae-22fe-4ee9-9baa-2825e3a632e7
        example.com/job: sweep
        job-name: sweep
      name: main
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll-flavored
    queuedAt: "2026-12-31T06:54:25.375761Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    flavors:
      main: wdn5nll-new
    history:
    - admittedAt: "2026-12-31T06:54:25.399591Z"
      nodes:
      - wdn5nll-3
      number: 1
      runningAt: "2026-12-31T06:54:25.515475Z"
      startedAt: "2026-12-31T06:54:25.399591Z"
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
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - wdn5nll
      - root
      sizes:
        main: 1
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wdn5nll-3
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:18Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: jobset-jobset-yht26v
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      controller: true
      kind: JobSet
      name: jobset
      uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
    uid: 12f39c38-97fb-4560-9df8-eef61179f2f3
  spec:
    fingerprint: udfheud4ctz6sn3s
    job:
      apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      name: jobset
      uid: c9c4765e-3e07-49de-b106-35bfbfc820ff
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
        batchlifecycle.dev/gang: jobset-jobset-yht26v
        batchlifecycle.dev/pod-set: workers
        example.com/job: jobset
        jobset.sigs.k8s.io/job-key: bwngdgn4fxoaow4b
        jobset.sigs.k8s.io/jobset-name: jobset
        jobset.sigs.k8s.io/priority: "1000"
        jobset.sigs.k8s.io/replicatedjob-name: workers
      name: workers
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:18.509028Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:18.618393Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:18.826892Z"
      startedAt: "2026-12-31T06:54:18.618393Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      operatorRestarts: 0
      queuesAbove:
      - root
      sizes:
        workers: 1
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
      podSets:
      - name: workers
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:29Z"
    generation: 7
    name: mpijob-backoff-tvx6wu
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: backoff
      uid: 23492640-9f7c-4be7-b204-59dfd9505d47
    uid: c82e369b-4217-47e4-bdfd-08b7178f5fbc
  spec:
    fingerprint: tlmeujturrmiyqa6
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: backoff
      uid: 23492640-9f7c-4be7-b204-59dfd9505d47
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
        batchlifecycle.dev/gang: mpijob-backoff-tvx6wu
        batchlifecycle.dev/pod-set: launcher
        example.com/job: backoff
        example.com/leader: "true"
        training.kubeflow.org/job-name: backoff
        training.kubeflow.org/job-role: launcher
        training.kubeflow.org/operator-name: mpi-operator
      name: launcher
      quota: {}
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
        batchlifecycle.dev/gang: mpijob-backoff-tvx6wu
        batchlifecycle.dev/pod-set: worker
        example.com/job: backoff
        training.kubeflow.org/job-name: backoff
        training.kubeflow.org/job-role: worker
        training.kubeflow.org/operator-name: mpi-operator
      name: worker
      quota: {}
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:29.080242Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 1
    attempts: 1
    failures: 1
    history:
    - admittedAt: "2026-12-31T06:54:29.184166Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-31T06:54:29Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: wdn5nll-1
        pod: backoff-worker-0
        startedAt: "2026-12-31T06:54:29Z"
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wdn5nll-0
        pod: backoff-launcher-8kj48
        startedAt: "2026-12-31T06:54:29Z"
      message: 'pod backoff-worker-0 on node wdn5nll-1 failed: container main exited
        with code 1 (failure 1, backoffLimit 6)'
      nodes:
      - wdn5nll-1
      - wdn5nll-0
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-31T06:54:29.426996Z"
      startedAt: "2026-12-31T06:54:29.184166Z"
      stoppedAt: "2026-12-31T06:54:29.912824Z"
    keptRoom:
      failedNode: wdn5nll-1
      placement:
        nodes:
        - wdn5nll-1
        - wdn5nll-0
        podSets:
        - name: worker
          nodeIndexes:
          - 0
        - name: launcher
          nodeIndexes:
          - 1
      until: "2026-12-31T07:10:29Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      avoidNodes:
      - wdn5nll-1
      crashes: 1
      nodeFailures:
      - at: "2026-12-31T06:54:29Z"
        failures: 1
        message: 'pod backoff-worker-0 on node wdn5nll-1 failed: container main exited
          with code 1'
        node: wdn5nll-1
        ranSeconds: 1
      queuesAbove:
      - root
      refundable:
        at: "2026-12-31T06:54:29.912824Z"
        attempt: 1
        failures: 1
        nodes:
        - wdn5nll-0
        - wdn5nll-1
        reportedBy: wdn5nll-1
      sizes:
        launcher: 1
        worker: 1
    message: 'pod backoff-worker-0 on node wdn5nll-1 failed: container main exited
      with code 1 (failure 1, backoffLimit 6); back in line at 2026-12-31 06:55:33
      UTC, and its room on 2 nodes is kept'
    notBefore: "2026-12-31T06:55:33.086824Z"
    phase: Backoff
    preemptions: 0
    reason: MemberFailed
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:17Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: mpijob-mpijob-6lohpf
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 891b5d3a-8e9e-4f3a-8718-43c4177b98de
    uid: 335a3d71-7f54-47ad-8b22-3ab4ce6a53d3
  spec:
    fingerprint: h4gf64vzr5qzeroi
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: mpijob
      uid: 891b5d3a-8e9e-4f3a-8718-43c4177b98de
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
        batchlifecycle.dev/gang: mpijob-mpijob-6lohpf
        batchlifecycle.dev/pod-set: launcher
        example.com/job: mpijob
        example.com/leader: "true"
        training.kubeflow.org/job-name: mpijob
        training.kubeflow.org/job-role: launcher
        training.kubeflow.org/operator-name: mpi-operator
      name: launcher
      quota: {}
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
        batchlifecycle.dev/gang: mpijob-mpijob-6lohpf
        batchlifecycle.dev/pod-set: worker
        example.com/job: mpijob
        training.kubeflow.org/job-name: mpijob
        training.kubeflow.org/job-role: worker
        training.kubeflow.org/operator-name: mpi-operator
      name: worker
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:17.382671Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:17.457014Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:17.614984Z"
      startedAt: "2026-12-31T06:54:17.457014Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        launcher: 1
        worker: 1
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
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
    creationTimestamp: "2026-12-31T06:54:18Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 6
    name: podgroup-podgroup-nnheab
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: scheduling.x-k8s.io/v1alpha1
      controller: true
      kind: PodGroup
      name: podgroup
      uid: 17f84428-3b82-42c8-b15f-181778ee11cd
    uid: a22383db-5c1b-4e4f-b892-02ff9c322663
  spec:
    fingerprint: ss2cloejqakmph7k
    job:
      apiVersion: scheduling.x-k8s.io/v1alpha1
      kind: PodGroup
      name: podgroup
      uid: 17f84428-3b82-42c8-b15f-181778ee11cd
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
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:18.892751Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:18.956531Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:19.021224Z"
      startedAt: "2026-12-31T06:54:19.000000Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        group-zmz6py: 2
      succeeded:
        6kpycsbd: group-zmz6py
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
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
    creationTimestamp: "2026-12-31T06:54:17Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: pytorchjob-pytorchjob-n6puq2
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: 1d44d85d-a3e4-4f8c-a77f-4c272034f37d
    uid: 1faf1f0b-804a-43da-a813-aece914a503e
  spec:
    fingerprint: opdq7u4nyne6r7bq
    job:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      name: pytorchjob
      uid: 1d44d85d-a3e4-4f8c-a77f-4c272034f37d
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
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-n6puq2
        batchlifecycle.dev/pod-set: master
        example.com/job: pytorchjob
        example.com/leader: "true"
        training.kubeflow.org/job-name: pytorchjob
        training.kubeflow.org/operator-name: pytorchjob-controller
        training.kubeflow.org/replica-type: master
      name: master
      quota: {}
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
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-n6puq2
        batchlifecycle.dev/pod-set: worker
        example.com/job: pytorchjob
        training.kubeflow.org/job-name: pytorchjob
        training.kubeflow.org/operator-name: pytorchjob-controller
        training.kubeflow.org/replica-type: worker
      name: worker
      quota:
        limits:
          cpu: 50m
          memory: 10Mi
        priorityClassName: high
      requests:
        cpu: 50m
        memory: 10Mi
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:17.734164Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:17.777863Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:17.889063Z"
      startedAt: "2026-12-31T06:54:17.777863Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        master: 1
        worker: 1
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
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
    creationTimestamp: "2026-12-31T06:54:20Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: raycluster-raycluster-4o53ii
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      controller: true
      kind: RayCluster
      name: raycluster
      uid: 06ba698d-ccba-445a-b15f-d3c7747a2197
    uid: ab663a4e-45f1-473b-acd8-e747a7dd6894
  spec:
    fingerprint: qebchyjpkmee5krz
    job:
      apiVersion: ray.io/v1
      kind: RayCluster
      name: raycluster
      uid: 06ba698d-ccba-445a-b15f-d3c7747a2197
    podSets:
    - constraints:
        containers:
        - name: head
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
        batchlifecycle.dev/gang: raycluster-raycluster-4o53ii
        batchlifecycle.dev/pod-set: head
        example.com/job: raycluster
        example.com/leader: head
        ray.io/cluster: raycluster
        ray.io/group: headgroup
        ray.io/is-ray-node: "yes"
        ray.io/node-type: head
      name: head
      quota: {}
    - constraints:
        containers:
        - name: gpus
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
        batchlifecycle.dev/gang: raycluster-raycluster-4o53ii
        batchlifecycle.dev/pod-set: gpus
        example.com/job: raycluster
        ray.io/cluster: raycluster
        ray.io/group: gpus
        ray.io/is-ray-node: "yes"
        ray.io/node-type: worker
      name: gpus
      quota:
        limits:
          cpu: 200m
          memory: 256Mi
        priorityClassName: high
      requests:
        cpu: 200m
        memory: 256Mi
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:20.741967Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:20.812262Z"
      nodes:
      - wdn5nll-1
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:25.100572Z"
      startedAt: "2026-12-31T06:54:25.000000Z"
    limits:
      backoffLimit:
        source: Default
        value: 2147483647
      forceDeleteAfterSeconds:
        source: Queue
        value: 60
      maxRetryDelaySeconds:
        source: Default
        value: 600
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        gpus: 1
        head: 1
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wdn5nll-1
      - wdn5nll-0
      podSets:
      - name: gpus
        nodeIndexes:
        - 0
      - name: head
        nodeIndexes:
        - 1
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:20Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: rayjob-rayjob-mh7p27
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: ray.io/v1
      controller: true
      kind: RayJob
      name: rayjob
      uid: a6d2c9d7-4254-4abc-8dda-b5f10066c49b
    uid: 5367a30c-5acd-42be-b01f-0e56812b4257
  spec:
    fingerprint: gyyq5byzlhano4xe
    job:
      apiVersion: ray.io/v1
      kind: RayJob
      name: rayjob
      uid: a6d2c9d7-4254-4abc-8dda-b5f10066c49b
    podSets:
    - constraints:
        containers:
        - name: head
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
        batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
        batchlifecycle.dev/pod-set: head
        example.com/job: rayjob
        example.com/leader: head
        ray.io/group: headgroup
        ray.io/is-ray-node: "yes"
        ray.io/node-type: head
      name: head
      quota: {}
    - constraints:
        containers:
        - name: gpus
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
        batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
        batchlifecycle.dev/pod-set: gpus
        example.com/job: rayjob
        ray.io/group: gpus
        ray.io/is-ray-node: "yes"
        ray.io/node-type: worker
      name: gpus
      quota:
        limits:
          cpu: 200m
          memory: 256Mi
        priorityClassName: high
      requests:
        cpu: 200m
        memory: 256Mi
        nvidia.com/gpu: "1"
    - arrival: Later
      constraints:
        containers:
        - name: submitter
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
        batchlifecycle.dev/gang: rayjob-rayjob-mh7p27
        batchlifecycle.dev/pod-set: submitter
        example.com/job: rayjob
        example.com/leader: "true"
      name: submitter
      quota: {}
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:20.218851Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:20.281702Z"
      nodes:
      - wdn5nll-1
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:20.619036Z"
      startedAt: "2026-12-31T06:54:20.281702Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        gpus: 1
        head: 1
        submitter: 1
    message: attempt 1 runs with 3 pods
    phase: Running
    placement:
      nodes:
      - wdn5nll-1
      - wdn5nll-0
      podSets:
      - name: gpus
        nodeIndexes:
        - 0
      - name: head
        nodeIndexes:
        - 1
      - name: submitter
        nodeIndexes:
        - 1
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:18Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: tfjob-tfjob-2jqple
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: TFJob
      name: tfjob
      uid: 43a87975-edc7-4e3b-b623-6e528e72967c
    uid: 7b61bd9f-67fe-43dd-83c2-bdc7e51d7a97
  spec:
    fingerprint: 5hjuu3mct5yq3lcj
    job:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      name: tfjob
      uid: 43a87975-edc7-4e3b-b623-6e528e72967c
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
        batchlifecycle.dev/gang: tfjob-tfjob-2jqple
        batchlifecycle.dev/pod-set: chief
        example.com/job: tfjob
        example.com/leader: "true"
        training.kubeflow.org/job-name: tfjob
        training.kubeflow.org/operator-name: tfjob-controller
        training.kubeflow.org/replica-type: chief
      name: chief
      quota: {}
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
        batchlifecycle.dev/gang: tfjob-tfjob-2jqple
        batchlifecycle.dev/pod-set: worker
        example.com/job: tfjob
        training.kubeflow.org/job-name: tfjob
        training.kubeflow.org/operator-name: tfjob-controller
        training.kubeflow.org/replica-type: worker
      name: worker
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:17.993319Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:18.028642Z"
      nodes:
      - wdn5nll-0
      number: 1
      runningAt: "2026-12-31T06:54:18.285837Z"
      startedAt: "2026-12-31T06:54:18.028642Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      queuesAbove:
      - root
      sizes:
        chief: 1
        worker: 1
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wdn5nll-0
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
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-31T06:54:19Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 5
    name: trainjob-trainjob-zg6mgm
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: trainer.kubeflow.org/v1alpha1
      controller: true
      kind: TrainJob
      name: trainjob
      uid: be281117-235a-4745-857c-654a2125ee02
    uid: 10ee9db2-00d2-4d80-8c91-fff6ba9eb084
  spec:
    fingerprint: 25oskgg2khje6q67
    job:
      apiVersion: trainer.kubeflow.org/v1alpha1
      kind: TrainJob
      name: trainjob
      uid: be281117-235a-4745-857c-654a2125ee02
    podSets:
    - constraints:
        containers:
        - name: node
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
        batchlifecycle.dev/gang: trainjob-trainjob-zg6mgm
        batchlifecycle.dev/pod-set: node
        example.com/job: trainjob
        jobset.sigs.k8s.io/job-key: fmumuhil3etls7cj
        jobset.sigs.k8s.io/jobset-name: trainjob
        jobset.sigs.k8s.io/priority: "1000"
        jobset.sigs.k8s.io/replicatedjob-name: node
      name: node
      quota:
        priorityClassName: high
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wdn5nll
    queuedAt: "2026-12-31T06:54:19.759526Z"
    submitter: admin
    terminationGracePeriodSeconds: 30
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-31T06:54:19.896182Z"
      nodes:
      - wdn5nll-1
      number: 1
      runningAt: "2026-12-31T06:54:20.138801Z"
      startedAt: "2026-12-31T06:54:20.000000Z"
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
      onPodFailure: Operator
      recoveryTimeoutSeconds:
        source: Default
        value: 600
      retryDelaySeconds:
        source: Queue
        value: 60
      startTimeoutSeconds:
        source: Default
        value: 600
    memory:
      operatorRestarts: 0
      queuesAbove:
      - root
      sizes:
        node: 1
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wdn5nll-1
      podSets:
      - name: node
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: PlanRequest
  metadata:
    creationTimestamp: "2026-12-31T06:54:30Z"
    generation: 1
    name: answered
    namespace: wdn5nll
    uid: 2e03f177-d269-4752-8717-87235cd13b10
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: wdn5nll
        name: supposed
        namespace: wdn5nll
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
      - wdn5nll-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    queue: wdn5nll
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: PlanRequest
  metadata:
    creationTimestamp: "2026-12-31T06:54:31Z"
    generation: 1
    name: unanswered
    namespace: wdn5nll
    uid: e19874b2-5a5f-4877-9e12-75b84771765f
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: wdn5nll
        name: supposed
        namespace: wdn5nll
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
- apiVersion: batchlifecycle.dev/v1
  kind: UsageRecord
  metadata:
    creationTimestamp: "2026-12-31T06:54:21Z"
    generation: 1
    name: wdn5nll.1798613657
    namespace: wdn5nll
    ownerReferences:
    - apiVersion: batchlifecycle.dev/v1
      kind: ClusterUsageRecord
      name: wdn5nll.1798613657
      uid: 28e98899-c000-481e-b514-1ca403e3b21c
    uid: a7679195-eb02-494a-9015-6a6c4d1bc8ba
  usage:
    from: "2026-12-30T06:54:17Z"
    namespace: wdn5nll
    rows:
    - date: "2026-12-31"
      queue: wdn5nll
      resourceSeconds:
        cpu: 150m
        memory: "31457280"
        nvidia.com/gpu: "17"
        pods: "25"
      user: admin
    until: "2026-12-31T06:54:20Z"
