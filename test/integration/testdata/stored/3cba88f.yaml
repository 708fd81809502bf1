- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-26T16:54:40Z"
    labels:
      kubernetes.io/metadata.name: wjsj4vv
    name: wjsj4vv
    uid: 19f23dc9-6e02-47f7-a93d-c7c57dfaa2f3
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: scheduling.k8s.io/v1
  description: For the batch-lifecycle manager alone.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-26T16:54:09Z"
    generation: 1
    name: batch-lifecycle
    uid: ac8e503e-334b-4b3c-af4d-5b8851d72a49
  preemptionPolicy: PreemptLowerPriority
  value: 1000000000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high"},"value":1000}
    creationTimestamp: "2026-12-26T16:54:39Z"
    generation: 1
    name: high
    uid: 56fcbbef-e6c1-4368-99e5-cd816829c37b
  preemptionPolicy: PreemptLowerPriority
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high-but-patient"},"preemptionPolicy":"Never","value":1000}
    creationTimestamp: "2026-12-26T16:54:39Z"
    generation: 1
    name: high-but-patient
    uid: 7db8cc59-e983-412e-8afb-e3013653e059
  preemptionPolicy: Never
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"medium"},"value":100}
    creationTimestamp: "2026-12-26T16:54:39Z"
    generation: 1
    name: medium
    uid: aa1ebc45-9f3c-48aa-a80c-596ef6f61bbe
  preemptionPolicy: PreemptLowerPriority
  value: 100
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-26T16:54:40Z"
    labels:
      example.com/pool: wjsj4vv
      kubernetes.io/hostname: wjsj4vv-0
    name: wjsj4vv-0
    uid: c73f5dd9-f260-48e5-986d-066ff9c43ed4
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
    - lastHeartbeatTime: "2026-12-26T16:54:40Z"
      lastTransitionTime: "2026-12-26T16:54:40Z"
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
    creationTimestamp: "2026-12-26T16:54:40Z"
    labels:
      example.com/pool: wjsj4vv
      kubernetes.io/hostname: wjsj4vv-1
    name: wjsj4vv-1
    uid: 413a0487-30d7-4e23-8bc9-18e62a593b3e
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
    - lastHeartbeatTime: "2026-12-26T16:54:40Z"
      lastTransitionTime: "2026-12-26T16:54:40Z"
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
    creationTimestamp: "2026-12-26T16:54:40Z"
    labels:
      example.com/pool: wjsj4vv
      kubernetes.io/hostname: wjsj4vv-2
    name: wjsj4vv-2
    uid: 0ffe1db6-607d-49f8-bb98-323ac197891c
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
    - lastHeartbeatTime: "2026-12-26T16:54:40Z"
      lastTransitionTime: "2026-12-26T16:54:40Z"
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
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 1
    name: invalid
    uid: cba3b0c6-44ee-4256-887f-ef0496a0d3fd
  spec:
    parent: missing
  status:
    admitted: 0
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-26T16:54:41Z"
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
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 1
    name: paused
    uid: 32b33b8c-246f-4ea5-86a9-2800e8b78674
  spec:
    parent: wjsj4vv
    paused: true
    weight: 2
  status:
    admitted: 0
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-26T16:54:41Z"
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
    creationTimestamp: "2026-12-26T16:54:40Z"
    generation: 1
    name: wjsj4vv
    uid: 99cb3660-4552-4fb6-ad40-23b36cb133f2
  spec:
    lifecycle:
      forceDeleteAfterSeconds: 60
      retryDelaySeconds: 60
    limit:
      nvidia.com/gpu: "64"
    nodeSelector:
      matchLabels:
        example.com/pool: wjsj4vv
    preemption:
      minRuntimeSeconds: 0
  status:
    admitted: 11
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-26T16:54:40Z"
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
      nvidia.com/gpu: "26"
      pods: "16"
    waiting: 3
- apiVersion: batchlifecycle.dev/v1
  kind: RetentionPolicy
  metadata:
    creationTimestamp: "2026-12-26T16:54:47Z"
    generateName: wjsj4vv
    generation: 1
    name: wjsj4vv2rqxf
    uid: c52d3293-aa60-4c89-a924-70119c4c74e5
  spec:
    kinds:
    - Missing
    maxAgeSeconds: 3600
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: wjsj4vv
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T16:54:47Z"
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
      startedAt: "2026-12-26T16:54:47Z"
    nextRunAt: "2026-12-26T16:55:47Z"
- apiVersion: batchlifecycle.dev/v1
  kind: RetentionPolicy
  metadata:
    creationTimestamp: "2026-12-26T16:54:47Z"
    generateName: wjsj4vv
    generation: 1
    name: wjsj4vv99kgb
    uid: 3534615a-652c-4430-b094-9fb1cec9f77e
  spec:
    dryRun: true
    kinds:
    - Job
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: wjsj4vv
    ttlSecondsAfterFinished: 0
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T16:54:47Z"
      message: ""
      observedGeneration: 1
      reason: Active
      status: "True"
      type: Ready
    lastRun:
      deleted: 0
      jobs:
      - kind: Job
        message: finished at 2026-12-26 16:54:45 UTC, over 0s ago
        name: failed
        namespace: wjsj4vv
        outcome: WouldDelete
      - kind: Job
        message: finished at 2026-12-26 16:54:44 UTC, over 0s ago
        name: succeeded
        namespace: wjsj4vv
        outcome: WouldDelete
      refused: 0
      spared: 0
      startedAt: "2026-12-26T16:54:47Z"
      wouldDelete: 2
    nextRunAt: "2026-12-26T17:54:47Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-26T16:54:43Z"
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eizplr
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: 53963873-46eb-43c2-b1dc-ad5ac13904f1
    uid: d12c3868-f7d0-480d-8e6d-886e6105266c
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: d12c3868-f7d0-480d-8e6d-886e6105266c
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          appwrapper.mcad.ibm.com: appwrapper-v1beta1
          batch.kubernetes.io/controller-uid: d12c3868-f7d0-480d-8e6d-886e6105266c
          batch.kubernetes.io/job-name: appwrapper-v1beta1
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eizplr
          batchlifecycle.dev/pod-set: job
          controller-uid: d12c3868-f7d0-480d-8e6d-886e6105266c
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
    startTime: "2026-12-26T16:54:43Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-26T16:54:43Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-4sdqv7
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: be8e8fef-ff25-48be-b351-eec2b35288f2
    uid: 05526842-f439-4212-96ba-e67fd18ddc9a
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 05526842-f439-4212-96ba-e67fd18ddc9a
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 05526842-f439-4212-96ba-e67fd18ddc9a
          batch.kubernetes.io/job-name: appwrapper-v1beta2
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-4sdqv7
          batchlifecycle.dev/pod-set: job
          controller-uid: 05526842-f439-4212-96ba-e67fd18ddc9a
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
    startTime: "2026-12-26T16:54:43Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T16:54:47Z"
    generation: 1
    labels:
      app: backoff
    name: backoff-launcher
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: backoff
      uid: f857a4b2-448c-4fa4-83c8-496b3ecc37e0
    uid: e682264f-b92d-4ad0-bcc4-f3ce18e55998
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e682264f-b92d-4ad0-bcc4-f3ce18e55998
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/launcher-revision: lu7pcounoezo4v5u
        labels:
          batch.kubernetes.io/controller-uid: e682264f-b92d-4ad0-bcc4-f3ce18e55998
          batch.kubernetes.io/job-name: backoff-launcher
          controller-uid: e682264f-b92d-4ad0-bcc4-f3ce18e55998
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
          uid: f857a4b2-448c-4fa4-83c8-496b3ecc37e0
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
    - lastProbeTime: "2026-12-26T16:54:47Z"
      lastTransitionTime: "2026-12-26T16:54:47Z"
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
    creationTimestamp: "2026-12-26T16:54:45Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: failed
    namespace: wjsj4vv
    uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/exit-code: "1"
          sandbox.batchlifecycle.dev/run-for: 300ms
        labels:
          batch.kubernetes.io/controller-uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
          batch.kubernetes.io/job-name: failed
          batchlifecycle.dev/gang: job-failed-q5mgny
          batchlifecycle.dev/pod-set: main
          controller-uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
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
    - lastProbeTime: "2026-12-26T16:54:45Z"
      lastTransitionTime: "2026-12-26T16:54:45Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-26T16:54:45Z"
      lastTransitionTime: "2026-12-26T16:54:45Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-ll46w on node wjsj4vv-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: FailureTarget
    - lastProbeTime: "2026-12-26T16:54:46Z"
      lastTransitionTime: "2026-12-26T16:54:46Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-ll46w on node wjsj4vv-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failed: 1
    ready: 0
    startTime: "2026-12-26T16:54:45Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: job
    namespace: wjsj4vv
    uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
          batch.kubernetes.io/job-name: job
          batchlifecycle.dev/gang: job-job-nzfdom
          batchlifecycle.dev/pod-set: main
          controller-uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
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
    - lastProbeTime: "2026-12-26T16:54:41Z"
      lastTransitionTime: "2026-12-26T16:54:41Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-26T16:54:41Z"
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
      jobset.sigs.k8s.io/job-key: 5b3ca62a5e7d8d5fbe6120fbb3efcfce6db3d6b2
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 1cd43251-6451-4efd-ae96-3747d54a9098
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-26T16:54:42Z"
    generation: 2
    labels:
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 5b3ca62a5e7d8d5fbe6120fbb3efcfce6db3d6b2
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 1cd43251-6451-4efd-ae96-3747d54a9098
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: JobSet
      name: jobset
      uid: 1cd43251-6451-4efd-ae96-3747d54a9098
    uid: 13ba14d8-3d8a-4a63-b0fd-845093de41ed
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 13ba14d8-3d8a-4a63-b0fd-845093de41ed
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
          jobset.sigs.k8s.io/job-key: 5b3ca62a5e7d8d5fbe6120fbb3efcfce6db3d6b2
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: 1cd43251-6451-4efd-ae96-3747d54a9098
          jobset.sigs.k8s.io/replicatedjob-name: workers
          jobset.sigs.k8s.io/replicatedjob-replicas: "1"
          jobset.sigs.k8s.io/restart-attempt: "0"
        labels:
          batch.kubernetes.io/controller-uid: 13ba14d8-3d8a-4a63-b0fd-845093de41ed
          batch.kubernetes.io/job-name: jobset-workers-0
          batchlifecycle.dev/gang: jobset-jobset-xxdsfz
          batchlifecycle.dev/pod-set: workers
          controller-uid: 13ba14d8-3d8a-4a63-b0fd-845093de41ed
          example.com/job: jobset
          job-name: jobset-workers-0
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: 5b3ca62a5e7d8d5fbe6120fbb3efcfce6db3d6b2
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: 1cd43251-6451-4efd-ae96-3747d54a9098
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
    - lastProbeTime: "2026-12-26T16:54:42Z"
      lastTransitionTime: "2026-12-26T16:54:42Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-26T16:54:42Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 2
    labels:
      app: mpijob
    name: mpijob-launcher
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: fb115455-3004-4d1e-9022-c7afb977f02e
    uid: 66a4db5f-30ee-447b-aaea-e07f362a7ffe
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 66a4db5f-30ee-447b-aaea-e07f362a7ffe
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 66a4db5f-30ee-447b-aaea-e07f362a7ffe
          batch.kubernetes.io/job-name: mpijob-launcher
          batchlifecycle.dev/gang: mpijob-mpijob-dmdfvf
          batchlifecycle.dev/pod-set: launcher
          controller-uid: 66a4db5f-30ee-447b-aaea-e07f362a7ffe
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
          uid: fb115455-3004-4d1e-9022-c7afb977f02e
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
    - lastProbeTime: "2026-12-26T16:54:41Z"
      lastTransitionTime: "2026-12-26T16:54:41Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-26T16:54:41Z"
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
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: paused
    namespace: wjsj4vv
    uid: a4d63383-730d-42e1-9334-e3eb454be9fc
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: a4d63383-730d-42e1-9334-e3eb454be9fc
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: a4d63383-730d-42e1-9334-e3eb454be9fc
          batch.kubernetes.io/job-name: paused
          batchlifecycle.dev/gang: job-paused-d4aegz
          batchlifecycle.dev/pod-set: main
          controller-uid: a4d63383-730d-42e1-9334-e3eb454be9fc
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
    - lastProbeTime: "2026-12-26T16:54:46Z"
      lastTransitionTime: "2026-12-26T16:54:46Z"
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
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: preempting
    namespace: wjsj4vv
    uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
          batch.kubernetes.io/job-name: preempting
          controller-uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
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
    - lastProbeTime: "2026-12-26T16:54:46Z"
      lastTransitionTime: "2026-12-26T16:54:46Z"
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
    creationTimestamp: "2026-12-26T16:54:47Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: queued
    namespace: wjsj4vv
    uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
          batch.kubernetes.io/job-name: queued
          controller-uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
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
    - lastProbeTime: "2026-12-26T16:54:47Z"
      lastTransitionTime: "2026-12-26T16:54:47Z"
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
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: starting
    namespace: wjsj4vv
    uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
          batch.kubernetes.io/job-name: starting
          batchlifecycle.dev/gang: job-starting-552ic4
          batchlifecycle.dev/pod-set: main
          controller-uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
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
    - lastProbeTime: "2026-12-26T16:54:46Z"
      lastTransitionTime: "2026-12-26T16:54:46Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 0
    startTime: "2026-12-26T16:54:46Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: stopping
    namespace: wjsj4vv
    uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/never-terminate: "true"
        labels:
          batch.kubernetes.io/controller-uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
          batch.kubernetes.io/job-name: stopping
          batchlifecycle.dev/gang: job-stopping-brtojc
          batchlifecycle.dev/pod-set: main
          controller-uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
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
    - lastProbeTime: "2026-12-26T16:54:46Z"
      lastTransitionTime: "2026-12-26T16:54:46Z"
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
    creationTimestamp: "2026-12-26T16:54:43Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: succeeded
    namespace: wjsj4vv
    uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/run-for: 100ms
        labels:
          batch.kubernetes.io/controller-uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
          batch.kubernetes.io/job-name: succeeded
          batchlifecycle.dev/gang: job-succeeded-gkyarq
          batchlifecycle.dev/pod-set: main
          controller-uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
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
    completionTime: "2026-12-26T16:54:44Z"
    conditions:
    - lastProbeTime: "2026-12-26T16:54:43Z"
      lastTransitionTime: "2026-12-26T16:54:43Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-26T16:54:44Z"
      lastTransitionTime: "2026-12-26T16:54:44Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2026-12-26T16:54:44Z"
      lastTransitionTime: "2026-12-26T16:54:44Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2026-12-26T16:54:43Z"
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
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 4
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: backoff
    namespace: wjsj4vv
    uid: f857a4b2-448c-4fa4-83c8-496b3ecc37e0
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
    - lastTransitionTime: "2026-12-26T16:54:46Z"
      lastUpdateTime: "2026-12-26T16:54:46Z"
      message: MPIJob wjsj4vv/backoff is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-26T16:54:47Z"
      lastUpdateTime: "2026-12-26T16:54:47Z"
      message: MPIJob suspended
      reason: MPIJobSuspended
      status: "True"
      type: Suspended
    - lastTransitionTime: "2026-12-26T16:54:47Z"
      lastUpdateTime: "2026-12-26T16:54:47Z"
      message: MPIJob wjsj4vv/backoff is suspended.
      reason: MPIJobSuspended
      status: "False"
      type: Running
    replicaStatuses:
      Launcher: {}
      Worker: {}
    startTime: "2026-12-26T16:54:46Z"
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: mpijob
    namespace: wjsj4vv
    uid: fb115455-3004-4d1e-9022-c7afb977f02e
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
              batchlifecycle.dev/gang: mpijob-mpijob-dmdfvf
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
              batchlifecycle.dev/gang: mpijob-mpijob-dmdfvf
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
    - lastTransitionTime: "2026-12-26T16:54:41Z"
      lastUpdateTime: "2026-12-26T16:54:41Z"
      message: MPIJob wjsj4vv/mpijob is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-26T16:54:41Z"
      lastUpdateTime: "2026-12-26T16:54:41Z"
      message: MPIJob resumed
      reason: MPIJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-26T16:54:41Z"
      lastUpdateTime: "2026-12-26T16:54:41Z"
      message: MPIJob wjsj4vv/mpijob is running.
      reason: MPIJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Launcher:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-26T16:54:41Z"
- apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: pytorchjob
    namespace: wjsj4vv
    uid: f2098cd4-6a36-4942-864b-d28fd1725a28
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
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-qena46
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
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-qena46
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
    - lastTransitionTime: "2026-12-26T16:54:41Z"
      lastUpdateTime: "2026-12-26T16:54:41Z"
      message: PyTorchJob pytorchjob is created.
      reason: PyTorchJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-26T16:54:41Z"
      lastUpdateTime: "2026-12-26T16:54:41Z"
      message: PyTorchJob pytorchjob is resumed.
      reason: PyTorchJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-26T16:54:42Z"
      lastUpdateTime: "2026-12-26T16:54:42Z"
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
    startTime: "2026-12-26T16:54:41Z"
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-26T16:54:42Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: tfjob
    namespace: wjsj4vv
    uid: a81478cf-b040-4224-b066-0d36af154016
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
              batchlifecycle.dev/gang: tfjob-tfjob-jsao7p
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
              batchlifecycle.dev/gang: tfjob-tfjob-jsao7p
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
    - lastTransitionTime: "2026-12-26T16:54:42Z"
      lastUpdateTime: "2026-12-26T16:54:42Z"
      message: TFJob tfjob is created.
      reason: TFJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-26T16:54:42Z"
      lastUpdateTime: "2026-12-26T16:54:42Z"
      message: TFJob tfjob is resumed.
      reason: TFJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-26T16:54:42Z"
      lastUpdateTime: "2026-12-26T16:54:42Z"
      message: TFJob wjsj4vv/tfjob is running.
      reason: TFJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Chief:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-26T16:54:42Z"
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-26T16:54:42Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: jobset
    namespace: wjsj4vv
    uid: 1cd43251-6451-4efd-ae96-3747d54a9098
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
                batchlifecycle.dev/gang: jobset-jobset-xxdsfz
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
    - lastTransitionTime: "2026-12-26T16:54:42Z"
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
    creationTimestamp: "2026-12-26T16:54:43Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: podgroup
    namespace: wjsj4vv
    uid: 3aa29e73-7a4b-440f-a24a-d3960fa079df
  spec:
    minMember: 1
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/submitter: '{"username":"admin","uid":"admin","groups":["system:masters","system:authenticated"],"extra":{}}'
    creationTimestamp: "2026-12-26T16:54:43Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: appwrapper-v1beta1
    namespace: wjsj4vv
    uid: 53963873-46eb-43c2-b1dc-ad5ac13904f1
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
    - lastTransitionMicroTime: "2026-12-26T16:54:43.517029Z"
      lastUpdateMicroTime: "2026-12-26T16:54:43.517029Z"
      message: 'attempt 1: 1 pod placed on 1 node'
      reason: Admitted
      status: "True"
      type: Dispatched
    - lastTransitionMicroTime: "2026-12-26T16:54:43.647131Z"
      lastUpdateMicroTime: "2026-12-26T16:54:43.647131Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: Running
    controllerfirstdispatchtimestamp: "2026-12-26T16:54:43.478802Z"
    controllerfirsttimestamp: "2026-12-26T16:54:43.446055Z"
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
    creationTimestamp: "2026-12-26T16:54:43Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsj4vv
    name: appwrapper-v1beta2
    namespace: wjsj4vv
    uid: be8e8fef-ff25-48be-b351-eec2b35288f2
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
    - lastTransitionTime: "2026-12-26T16:54:43Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: QuotaReserved
    - lastTransitionTime: "2026-12-26T16:54:43Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: ResourcesDeployed
    - lastTransitionTime: "2026-12-26T16:54:43Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: PodsReady
    - lastTransitionTime: "2026-12-26T16:54:43Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "False"
      type: Unhealthy
    - lastTransitionTime: "2026-12-26T16:54:43Z"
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
    creationTimestamp: "2026-12-26T16:54:43Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta1-
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batch.kubernetes.io/controller-uid: d12c3868-f7d0-480d-8e6d-886e6105266c
      batch.kubernetes.io/job-name: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eizplr
      batchlifecycle.dev/pod-set: job
      controller-uid: d12c3868-f7d0-480d-8e6d-886e6105266c
      example.com/job: appwrapper-v1beta1
      job-name: appwrapper-v1beta1
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1-q487f
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta1
      uid: d12c3868-f7d0-480d-8e6d-886e6105266c
    uid: fe44344b-9fe6-4a98-b6a8-7dab5ff31757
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
        name: kube-api-access-sqsn7
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-sqsn7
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
      lastTransitionTime: "2026-12-26T16:54:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:43Z"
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
          startedAt: "2026-12-26T16:54:43Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:43Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta2-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 05526842-f439-4212-96ba-e67fd18ddc9a
      batch.kubernetes.io/job-name: appwrapper-v1beta2
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-4sdqv7
      batchlifecycle.dev/pod-set: job
      controller-uid: 05526842-f439-4212-96ba-e67fd18ddc9a
      example.com/job: appwrapper-v1beta2
      job-name: appwrapper-v1beta2
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2-kzhz2
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta2
      uid: 05526842-f439-4212-96ba-e67fd18ddc9a
    uid: 383ccc27-a187-4704-bc31-54fb2c5e4140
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
        name: kube-api-access-5ffc5
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-5ffc5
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
      lastTransitionTime: "2026-12-26T16:54:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:43Z"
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
          startedAt: "2026-12-26T16:54:43Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      sandbox.batchlifecycle.dev/exit-code: "1"
      sandbox.batchlifecycle.dev/run-for: 300ms
    creationTimestamp: "2026-12-26T16:54:45Z"
    generateName: failed-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
      batch.kubernetes.io/job-name: failed
      batchlifecycle.dev/gang: job-failed-q5mgny
      batchlifecycle.dev/pod-set: main
      controller-uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
      example.com/job: failed
      job-name: failed
    name: failed-ll46w
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: failed
      uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
    uid: 3a3d3891-e80e-4745-b39f-883b77624bbb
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
        name: kube-api-access-cv7rh
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-1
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
    - name: kube-api-access-cv7rh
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
      lastTransitionTime: "2026-12-26T16:54:45Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:45Z"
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
          finishedAt: "2026-12-26T16:54:45Z"
          startedAt: null
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:41Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: job-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
      batch.kubernetes.io/job-name: job
      batchlifecycle.dev/gang: job-job-nzfdom
      batchlifecycle.dev/pod-set: main
      controller-uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
      example.com/job: job
      job-name: job
    name: job-w4fzv
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: job
      uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
    uid: 7698085a-e652-4ca5-8d9e-cab1dd844727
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
        name: kube-api-access-vnvdt
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-vnvdt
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
      lastTransitionTime: "2026-12-26T16:54:41Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:41Z"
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
          startedAt: "2026-12-26T16:54:41Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:41Z"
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
      jobset.sigs.k8s.io/job-key: 5b3ca62a5e7d8d5fbe6120fbb3efcfce6db3d6b2
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 1cd43251-6451-4efd-ae96-3747d54a9098
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-26T16:54:42Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: jobset-workers-0-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 13ba14d8-3d8a-4a63-b0fd-845093de41ed
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: jobset-workers-0
      batchlifecycle.dev/gang: jobset-jobset-xxdsfz
      batchlifecycle.dev/pod-set: workers
      controller-uid: 13ba14d8-3d8a-4a63-b0fd-845093de41ed
      example.com/job: jobset
      job-name: jobset-workers-0
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: 5b3ca62a5e7d8d5fbe6120fbb3efcfce6db3d6b2
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 1cd43251-6451-4efd-ae96-3747d54a9098
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0-0-9tgv6
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: jobset-workers-0
      uid: 13ba14d8-3d8a-4a63-b0fd-845093de41ed
    uid: 5438131e-a3ac-48de-8b66-80a3f1295a4c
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
        name: kube-api-access-7c59l
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: jobset-workers-0-0
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-7c59l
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
      lastTransitionTime: "2026-12-26T16:54:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:42Z"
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
          startedAt: "2026-12-26T16:54:43Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:41Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: mpijob-launcher-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 66a4db5f-30ee-447b-aaea-e07f362a7ffe
      batch.kubernetes.io/job-name: mpijob-launcher
      batchlifecycle.dev/gang: mpijob-mpijob-dmdfvf
      batchlifecycle.dev/pod-set: launcher
      controller-uid: 66a4db5f-30ee-447b-aaea-e07f362a7ffe
      example.com/job: mpijob
      example.com/leader: "true"
      job-name: mpijob-launcher
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: launcher
      training.kubeflow.org/operator-name: mpi-operator
    name: mpijob-launcher-pnffx
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: mpijob-launcher
      uid: 66a4db5f-30ee-447b-aaea-e07f362a7ffe
    uid: 95118ce5-5687-4f29-b393-a9ae59cbf914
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
        name: kube-api-access-288jj
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-launcher
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-288jj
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
      lastTransitionTime: "2026-12-26T16:54:41Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:41Z"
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
          startedAt: "2026-12-26T16:54:41Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:41Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: mpijob-mpijob-dmdfvf
      batchlifecycle.dev/pod-set: worker
      example.com/job: mpijob
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: worker
      training.kubeflow.org/operator-name: mpi-operator
      training.kubeflow.org/replica-index: "0"
    name: mpijob-worker-0
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: fb115455-3004-4d1e-9022-c7afb977f02e
    uid: a03f698c-07fb-4117-8a48-3f4ee72c0349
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
        name: kube-api-access-df2jj
        readOnly: true
    dnsConfig:
      searches:
      - mpijob.wjsj4vv.svc.cluster.local
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-worker-0
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-df2jj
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
      lastTransitionTime: "2026-12-26T16:54:41Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:41Z"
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
          startedAt: "2026-12-26T16:54:41Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:41Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:43Z"
    generateName: podgroup-
    generation: 2
    labels:
      batchlifecycle.dev/gang: podgroup-podgroup-mksvbl
      batchlifecycle.dev/pod-set: group-zmz6py
      example.com/job: podgroup
      scheduling.x-k8s.io/pod-group: podgroup
    name: podgroup-bhfbz
    namespace: wjsj4vv
    uid: ed199ce3-c039-4ed5-b18f-8f7d3ad6ac30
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
        name: kube-api-access-p95kv
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-p95kv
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
      lastTransitionTime: "2026-12-26T16:54:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:43Z"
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
          startedAt: "2026-12-26T16:54:43Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:41Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-qena46
      batchlifecycle.dev/pod-set: master
      example.com/job: pytorchjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: master
    name: pytorchjob-master-0
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: f2098cd4-6a36-4942-864b-d28fd1725a28
    uid: fb7e7cb3-f95e-424e-be4e-357604010416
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
        name: kube-api-access-5mr6r
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-5mr6r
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
      lastTransitionTime: "2026-12-26T16:54:42Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:42Z"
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
          startedAt: "2026-12-26T16:54:42Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:42Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:42Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-qena46
      batchlifecycle.dev/pod-set: worker
      example.com/job: pytorchjob
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: pytorchjob-worker-0
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: f2098cd4-6a36-4942-864b-d28fd1725a28
    uid: 140340ad-2976-4158-8f6c-847d4bdfd5c7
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
        name: kube-api-access-zbq28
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
        name: kube-api-access-zbq28
        readOnly: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-zbq28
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
      lastTransitionTime: "2026-12-26T16:54:42Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:42Z"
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
          startedAt: "2026-12-26T16:54:42Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-26T16:54:42Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:46Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: starting-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
      batch.kubernetes.io/job-name: starting
      batchlifecycle.dev/gang: job-starting-552ic4
      batchlifecycle.dev/pod-set: main
      controller-uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
      example.com/job: starting
      job-name: starting
    name: starting-qx2bv
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: starting
      uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
    uid: dd07a5be-4f1a-4432-a23d-234b6d520bbc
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
        name: kube-api-access-72qpp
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
    - name: kube-api-access-72qpp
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
      lastTransitionTime: "2026-12-26T16:54:46Z"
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
    creationTimestamp: "2026-12-26T16:54:46Z"
    deletionGracePeriodSeconds: 60
    deletionTimestamp: "2026-12-26T16:55:46Z"
    generateName: stopping-
    generation: 2
    labels:
      batch.kubernetes.io/controller-uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
      batch.kubernetes.io/job-name: stopping
      batchlifecycle.dev/gang: job-stopping-brtojc
      batchlifecycle.dev/pod-set: main
      controller-uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
      example.com/job: stopping
      job-name: stopping
    name: stopping-rts7f
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: stopping
      uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
    uid: 154a70d4-056e-4f23-b180-eb95202ded27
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
        name: kube-api-access-hxlhr
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-2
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
    - name: kube-api-access-hxlhr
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
      lastTransitionTime: "2026-12-26T16:54:46Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:46Z"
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
          startedAt: "2026-12-26T16:54:46Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:46Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      sandbox.batchlifecycle.dev/run-for: 100ms
    creationTimestamp: "2026-12-26T16:54:43Z"
    generateName: succeeded-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
      batch.kubernetes.io/job-name: succeeded
      batchlifecycle.dev/gang: job-succeeded-gkyarq
      batchlifecycle.dev/pod-set: main
      controller-uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
      example.com/job: succeeded
      job-name: succeeded
    name: succeeded-vzm96
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: succeeded
      uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
    uid: a2eb8998-11c7-4d4a-be4b-f6623271c260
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
        name: kube-api-access-nn6zt
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-1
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
    - name: kube-api-access-nn6zt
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
      lastTransitionTime: "2026-12-26T16:54:44Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:43Z"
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
          finishedAt: "2026-12-26T16:54:44Z"
          startedAt: null
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:44Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:42Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-jsao7p
      batchlifecycle.dev/pod-set: chief
      example.com/job: tfjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: chief
    name: tfjob-chief-0
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: a81478cf-b040-4224-b066-0d36af154016
    uid: 7b6dd0e5-b2d5-4b7e-af60-28107f197e23
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.wjsj4vv.svc:2222"],"worker":["tfjob-worker-0.wjsj4vv.svc:2222"]},"task":{"type":"chief","index":0},"environment":"cloud"}'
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
        name: kube-api-access-td5gj
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-td5gj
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
      lastTransitionTime: "2026-12-26T16:54:42Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:42Z"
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
          startedAt: "2026-12-26T16:54:42Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:42Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-26T16:54:42Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-jsao7p
      batchlifecycle.dev/pod-set: worker
      example.com/job: tfjob
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: tfjob-worker-0
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: a81478cf-b040-4224-b066-0d36af154016
    uid: f005fd71-753a-4008-a2c5-a4dab2f4a9ae
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.wjsj4vv.svc:2222"],"worker":["tfjob-worker-0.wjsj4vv.svc:2222"]},"task":{"type":"worker","index":0},"environment":"cloud"}'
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
        name: kube-api-access-mq68f
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsj4vv-0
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
    - name: kube-api-access-mq68f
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
      lastTransitionTime: "2026-12-26T16:54:42Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-26T16:54:42Z"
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
          startedAt: "2026-12-26T16:54:42Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-26T16:54:42Z"
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:43Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta1-eizplr
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: 53963873-46eb-43c2-b1dc-ad5ac13904f1
    uid: 59d5629b-c12f-427e-bdb1-467997d3a238
  spec:
    fingerprint: 4w564sqk5zdw6tht
    job:
      apiVersion: workload.codeflare.dev/v1beta1
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: 53963873-46eb-43c2-b1dc-ad5ac13904f1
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
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-eizplr
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta1
        resourceName: appwrapper-v1beta1
      name: job
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:43.446055Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:43.478802Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:43.647131Z"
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
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:43Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta2-4sdqv7
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: be8e8fef-ff25-48be-b351-eec2b35288f2
    uid: 20d2f3a3-eced-4de5-a0cd-1016f8891826
  spec:
    fingerprint: eh2au3t2htue2vcs
    job:
      apiVersion: workload.codeflare.dev/v1beta2
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: be8e8fef-ff25-48be-b351-eec2b35288f2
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
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-4sdqv7
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta2
        workload.codeflare.dev/appwrapper: appwrapper-v1beta2
      name: job
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:43.686576Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:43.709142Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:43.828428Z"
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
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:45Z"
    generation: 4
    name: job-failed-q5mgny
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: failed
      uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
    uid: 7326c7fa-b0ec-4181-862b-dca79d476738
  spec:
    fingerprint: hz3jveupg2swtmhm
    job:
      apiVersion: batch/v1
      kind: Job
      name: failed
      uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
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
        batch.kubernetes.io/controller-uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
        batch.kubernetes.io/job-name: failed
        batchlifecycle.dev/gang: job-failed-q5mgny
        batchlifecycle.dev/pod-set: main
        controller-uid: 42c39d17-2f63-4380-b449-67bfcdc02c68
        example.com/job: failed
        job-name: failed
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:45.090663Z"
  status:
    activeSeconds: 0
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-26T16:54:45Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-ll46w on node wjsj4vv-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-26T16:54:45Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-ll46w on node wjsj4vv-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failures: 1
    finishedAt: "2026-12-26T16:54:45.488970Z"
    history:
    - admittedAt: "2026-12-26T16:54:45.101021Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-26T16:54:45Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsj4vv-1
        pod: failed-ll46w
        startedAt: "2026-12-26T16:54:45Z"
      message: 'pod failed-ll46w on node wjsj4vv-1 failed: container main exited with
        code 1 (failure 1, backoffLimit 0)'
      nodes:
      - wjsj4vv-1
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-26T16:54:45.159102Z"
      stoppedAt: "2026-12-26T16:54:45.471895Z"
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
      stop:
        at: "2026-12-26T16:54:45.471895Z"
        message: 'gave up after 1 failure in 1 attempt: pod failed-ll46w on node wjsj4vv-1
          failed: container main exited with code 1 (failure 1, backoffLimit 0)'
        next: Failed
        reason: BackoffLimitExceeded
    message: 'gave up after 1 failure in 1 attempt: pod failed-ll46w on node wjsj4vv-1
      failed: container main exited with code 1 (failure 1, backoffLimit 0)'
    phase: Failed
    preemptions: 0
    reason: BackoffLimitExceeded
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:41Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: job-job-nzfdom
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: job
      uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
    uid: fb1b4ec7-32ce-469d-992d-88bbffdecf6b
  spec:
    fingerprint: lragjcyc3sqleif2
    job:
      apiVersion: batch/v1
      kind: Job
      name: job
      uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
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
        batch.kubernetes.io/controller-uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
        batch.kubernetes.io/job-name: job
        batchlifecycle.dev/gang: job-job-nzfdom
        batchlifecycle.dev/pod-set: main
        controller-uid: ed92b3c1-ae2a-47b5-a892-6b65282d2d9e
        example.com/job: job
        job-name: job
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:41.138317Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:41.170508Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:41.265029Z"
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
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 5
    name: job-paused-d4aegz
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: paused
      uid: a4d63383-730d-42e1-9334-e3eb454be9fc
    uid: cb43fb73-15f5-4488-ac1b-299d9d5803ee
  spec:
    fingerprint: m34zsxzjegieg2aj
    job:
      apiVersion: batch/v1
      kind: Job
      name: paused
      uid: a4d63383-730d-42e1-9334-e3eb454be9fc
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
        batch.kubernetes.io/controller-uid: a4d63383-730d-42e1-9334-e3eb454be9fc
        batch.kubernetes.io/job-name: paused
        batchlifecycle.dev/gang: job-paused-d4aegz
        batchlifecycle.dev/pod-set: main
        controller-uid: a4d63383-730d-42e1-9334-e3eb454be9fc
        example.com/job: paused
        job-name: paused
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:46.160953Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:46.175527Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsj4vv-1
        pod: paused-lhnvf
        startedAt: "2026-12-26T16:54:46Z"
      message: paused after 0s of run time, by the annotation batchlifecycle.dev/paused
        or a wrapper's suspend
      nodes:
      - wjsj4vv-1
      number: 1
      reason: Paused
      runningAt: "2026-12-26T16:54:46.236732Z"
      stoppedAt: "2026-12-26T16:54:46.284218Z"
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
    message: paused after 0s of run time, by the annotation batchlifecycle.dev/paused
      or a wrapper's suspend
    phase: Paused
    preemptions: 0
    reason: Paused
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 2
    name: job-preempting-tli5nv
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: preempting
      uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
    uid: 8e458cf3-4eba-43f0-a7d7-1844fcbbe31d
  spec:
    fingerprint: 4wrk54vg3pmznvhk
    job:
      apiVersion: batch/v1
      kind: Job
      name: preempting
      uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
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
        batch.kubernetes.io/controller-uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
        batch.kubernetes.io/job-name: preempting
        batchlifecycle.dev/gang: job-preempting-tli5nv
        batchlifecycle.dev/pod-set: main
        controller-uid: 201e13ec-35e8-403f-8776-08a6ae4413b2
        example.com/job: preempting
        job-name: preempting
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 100
    priorityClassName: medium
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:46.879957Z"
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
    message: room for 1 pod on 1 node is held while the gangs in its way stop; it
      evicts Job stopping
    outlook:
      position: 1
    phase: Queued
    preemptions: 0
    reason: Preempting
    reservation:
      nodes:
      - wjsj4vv-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:47Z"
    generation: 2
    name: job-queued-i5gp6q
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: queued
      uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
    uid: ad8f0c97-4174-4420-af38-6d9cd81eb80e
  spec:
    fingerprint: 5nh4v35sh6lmoasc
    job:
      apiVersion: batch/v1
      kind: Job
      name: queued
      uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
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
        batch.kubernetes.io/controller-uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
        batch.kubernetes.io/job-name: queued
        batchlifecycle.dev/gang: job-queued-i5gp6q
        batchlifecycle.dev/pod-set: main
        controller-uid: 1e6cef7d-a5f3-438e-b170-83c03655c1de
        example.com/job: queued
        job-name: queued
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:47.085385Z"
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
    message: 'needs 1 main pod with 8 nvidia.com/gpu; there is room for 0 (for one
      more: 3 Insufficient nvidia.com/gpu); it waits for AppWrapper appwrapper-v1beta2,
      which has no deadline'
    outlook:
      booking:
        nodes:
        - wjsj4vv-0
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
    creationTimestamp: "2026-12-26T16:54:46Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 1
    name: job-starting-552ic4
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: starting
      uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
    uid: 94fdd878-9efa-4ab3-bb8d-e7ed3c71751c
  spec:
    fingerprint: swkyfvt2jvmgrcab
    job:
      apiVersion: batch/v1
      kind: Job
      name: starting
      uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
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
        batch.kubernetes.io/controller-uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
        batch.kubernetes.io/job-name: starting
        batchlifecycle.dev/gang: job-starting-552ic4
        batchlifecycle.dev/pod-set: main
        controller-uid: 3f58bb6d-e4c7-4139-91eb-60bf487b3fbb
        example.com/job: starting
        job-name: starting
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:46.411676Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:46.425719Z"
      nodes:
      - wjsj4vv-1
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
    message: 'attempt 1: 1 pod placed on 1 node'
    phase: Starting
    placement:
      nodes:
      - wjsj4vv-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:46Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 3
    name: job-stopping-brtojc
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: stopping
      uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
    uid: 36ec71f2-fd34-4370-8e5a-71becefbd851
  spec:
    fingerprint: agegnrvi7ag2zhz2
    job:
      apiVersion: batch/v1
      kind: Job
      name: stopping
      uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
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
        batch.kubernetes.io/controller-uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
        batch.kubernetes.io/job-name: stopping
        batchlifecycle.dev/gang: job-stopping-brtojc
        batchlifecycle.dev/pod-set: main
        controller-uid: 2bc28ba1-24e7-47db-9f67-56f17c238bed
        example.com/job: stopping
        job-name: stopping
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:46.537548Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:46.549974Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsj4vv-2
        pod: stopping-rts7f
        startedAt: "2026-12-26T16:54:46Z"
      message: preempted by Job preempting, of priority 100 to its 0; this costs no
        retry
      nodes:
      - wjsj4vv-2
      number: 1
      reason: Preempted
      runningAt: "2026-12-26T16:54:46.621546Z"
      stoppedAt: "2026-12-26T16:54:46.909132Z"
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
      stop:
        at: "2026-12-26T16:54:46.909132Z"
        message: preempted by Job preempting, of priority 100 to its 0; this costs
          no retry
        next: Queued
        reason: Preempted
    message: preempted by Job preempting, of priority 100 to its 0; this costs no
      retry
    phase: Stopping
    placement:
      nodes:
      - wjsj4vv-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 1
    reason: Preempted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:43Z"
    generation: 3
    name: job-succeeded-gkyarq
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: succeeded
      uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
    uid: 39883deb-7709-4831-a9c6-91e995a4c1e3
  spec:
    fingerprint: ylrsb5kuhoirxv4l
    job:
      apiVersion: batch/v1
      kind: Job
      name: succeeded
      uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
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
        batch.kubernetes.io/controller-uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
        batch.kubernetes.io/job-name: succeeded
        batchlifecycle.dev/gang: job-succeeded-gkyarq
        batchlifecycle.dev/pod-set: main
        controller-uid: 11c52de2-20fd-4e09-a117-1b2e6dace226
        example.com/job: succeeded
        job-name: succeeded
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:43.923187Z"
  status:
    activeSeconds: 1
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-26T16:54:44Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-26T16:54:44Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Succeeded
    failures: 0
    finishedAt: "2026-12-26T16:54:44.954478Z"
    history:
    - admittedAt: "2026-12-26T16:54:43.946913Z"
      members:
      - container: main
        exitCode: 0
        finishedAt: "2026-12-26T16:54:44Z"
        node: wjsj4vv-1
        pod: succeeded-vzm96
        startedAt: "2026-12-26T16:54:44Z"
      message: succeeded after 1s of run time in 1 attempt
      nodes:
      - wjsj4vv-1
      number: 1
      reason: Completed
      runningAt: "2026-12-26T16:54:44.017245Z"
      stoppedAt: "2026-12-26T16:54:44.954478Z"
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
      stop:
        at: "2026-12-26T16:54:44.954478Z"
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
    creationTimestamp: "2026-12-26T16:54:42Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: jobset-jobset-xxdsfz
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      controller: true
      kind: JobSet
      name: jobset
      uid: 1cd43251-6451-4efd-ae96-3747d54a9098
    uid: e26cbcb8-5644-493a-b6b7-f4b870e34c8e
  spec:
    fingerprint: oqcv445bzsbr3dex
    job:
      apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      name: jobset
      uid: 1cd43251-6451-4efd-ae96-3747d54a9098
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
        batchlifecycle.dev/gang: jobset-jobset-xxdsfz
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
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:42.798166Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:42.911192Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:43.041303Z"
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
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
      podSets:
      - name: workers
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:46Z"
    generation: 7
    name: mpijob-backoff-g22mud
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: backoff
      uid: f857a4b2-448c-4fa4-83c8-496b3ecc37e0
    uid: 0da102ca-16c4-4443-b68e-173fa9a4cff0
  spec:
    fingerprint: 7njvtroghba2hubh
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: backoff
      uid: f857a4b2-448c-4fa4-83c8-496b3ecc37e0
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
        batchlifecycle.dev/gang: mpijob-backoff-g22mud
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
        batchlifecycle.dev/gang: mpijob-backoff-g22mud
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
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:46.666082Z"
  status:
    activeSeconds: 1
    attempts: 1
    failures: 1
    history:
    - admittedAt: "2026-12-26T16:54:46.739639Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-26T16:54:47Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsj4vv-1
        pod: backoff-worker-0
        startedAt: "2026-12-26T16:54:46Z"
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsj4vv-0
        pod: backoff-launcher-rpr6n
        startedAt: "2026-12-26T16:54:46Z"
      message: 'pod backoff-worker-0 on node wjsj4vv-1 failed: container main exited
        with code 1 (failure 1, backoffLimit 6)'
      nodes:
      - wjsj4vv-1
      - wjsj4vv-0
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-26T16:54:46.853539Z"
      stoppedAt: "2026-12-26T16:54:47.288070Z"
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
      - wjsj4vv-1
      refundable:
        at: "2026-12-26T16:54:47.288070Z"
        attempt: 1
        failures: 1
        nodes:
        - wjsj4vv-0
        - wjsj4vv-1
        reportedBy: wjsj4vv-1
    message: 'pod backoff-worker-0 on node wjsj4vv-1 failed: container main exited
      with code 1 (failure 1, backoffLimit 6); back in line at 2026-12-26 16:55:47
      UTC'
    notBefore: "2026-12-26T16:55:47.702070Z"
    phase: Backoff
    preemptions: 0
    reason: MemberFailed
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:41Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: mpijob-mpijob-dmdfvf
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: mpijob
      uid: fb115455-3004-4d1e-9022-c7afb977f02e
    uid: 8b805438-3e0a-4faf-904e-66ac33175e9b
  spec:
    fingerprint: hwadmkmz2dmqbef5
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: mpijob
      uid: fb115455-3004-4d1e-9022-c7afb977f02e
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
        batchlifecycle.dev/gang: mpijob-mpijob-dmdfvf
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
        batchlifecycle.dev/gang: mpijob-mpijob-dmdfvf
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
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:41.402710Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:41.549672Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:41.770868Z"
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
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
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
    creationTimestamp: "2026-12-26T16:54:43Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: podgroup-podgroup-mksvbl
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: scheduling.x-k8s.io/v1alpha1
      controller: true
      kind: PodGroup
      name: podgroup
      uid: 3aa29e73-7a4b-440f-a24a-d3960fa079df
    uid: 625f9812-5d94-4255-b494-4e0f681484a0
  spec:
    fingerprint: rsh5deaesz25vyhn
    job:
      apiVersion: scheduling.x-k8s.io/v1alpha1
      kind: PodGroup
      name: podgroup
      uid: 3aa29e73-7a4b-440f-a24a-d3960fa079df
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
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:43.155724Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:43.244096Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:43.375668Z"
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
    message: attempt 1 runs with 1 pod
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
      podSets:
      - name: group-zmz6py
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-26T16:54:41Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: pytorchjob-pytorchjob-qena46
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: f2098cd4-6a36-4942-864b-d28fd1725a28
    uid: 9286ac23-5d16-4e3c-9fa2-6beeb7acde6f
  spec:
    fingerprint: 5562fy2h53tf3p2o
    job:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      name: pytorchjob
      uid: f2098cd4-6a36-4942-864b-d28fd1725a28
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
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-qena46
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
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-qena46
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
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:41.856092Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:41.939641Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:42.194954Z"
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
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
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
    creationTimestamp: "2026-12-26T16:54:42Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: tfjob-tfjob-jsao7p
    namespace: wjsj4vv
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: TFJob
      name: tfjob
      uid: a81478cf-b040-4224-b066-0d36af154016
    uid: c37c811b-f8c3-46f0-9703-c3a00bd6a99a
  spec:
    fingerprint: iwn26vokxw4pqjed
    job:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      name: tfjob
      uid: a81478cf-b040-4224-b066-0d36af154016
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
        batchlifecycle.dev/gang: tfjob-tfjob-jsao7p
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
        batchlifecycle.dev/gang: tfjob-tfjob-jsao7p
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
    queue: wjsj4vv
    queuedAt: "2026-12-26T16:54:42.326496Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-26T16:54:42.410289Z"
      nodes:
      - wjsj4vv-0
      number: 1
      runningAt: "2026-12-26T16:54:42.724228Z"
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
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wjsj4vv-0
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
    creationTimestamp: "2026-12-26T16:54:47Z"
    generation: 1
    name: answered
    namespace: wjsj4vv
    uid: bd03409e-850b-41bc-8207-64fe6d339b4a
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: wjsj4vv
        name: supposed
        namespace: wjsj4vv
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
      - wjsj4vv-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    queue: wjsj4vv
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: PlanRequest
  metadata:
    creationTimestamp: "2026-12-26T16:54:48Z"
    generation: 1
    name: unanswered
    namespace: wjsj4vv
    uid: 91c2c7aa-fc99-401b-b63e-417652a002ce
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: wjsj4vv
        name: supposed
        namespace: wjsj4vv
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
