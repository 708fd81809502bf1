- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-27T07:28:44Z"
    labels:
      kubernetes.io/metadata.name: wjsbdcf
    name: wjsbdcf
    uid: a0a25129-25ad-4351-a99c-4323c22b9ebd
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: scheduling.k8s.io/v1
  description: For the batch-lifecycle manager alone.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-27T07:28:17Z"
    generation: 1
    name: batch-lifecycle
    uid: f658cb72-169d-4fb2-8f9c-0515ba9f7f56
  preemptionPolicy: PreemptLowerPriority
  value: 1000000000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high"},"value":1000}
    creationTimestamp: "2026-12-27T07:28:43Z"
    generation: 1
    name: high
    uid: 6d2bb546-e4f0-401c-8e6c-ce55b4359fb5
  preemptionPolicy: PreemptLowerPriority
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high-but-patient"},"preemptionPolicy":"Never","value":1000}
    creationTimestamp: "2026-12-27T07:28:43Z"
    generation: 1
    name: high-but-patient
    uid: 6e398096-407a-414a-b997-a468daf7fba7
  preemptionPolicy: Never
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"medium"},"value":100}
    creationTimestamp: "2026-12-27T07:28:43Z"
    generation: 1
    name: medium
    uid: 77e971c8-b98a-4905-8e19-7b77b9e8307d
  preemptionPolicy: PreemptLowerPriority
  value: 100
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-27T07:28:44Z"
    labels:
      example.com/pool: wjsbdcf
      kubernetes.io/hostname: wjsbdcf-0
    name: wjsbdcf-0
    uid: 54d9f643-0733-483c-bc5d-f78e07fab13d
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
    - lastHeartbeatTime: "2026-12-27T07:28:44Z"
      lastTransitionTime: "2026-12-27T07:28:44Z"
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
    creationTimestamp: "2026-12-27T07:28:44Z"
    labels:
      example.com/pool: wjsbdcf
      kubernetes.io/hostname: wjsbdcf-1
    name: wjsbdcf-1
    uid: 4390d2e1-6d41-414d-b71f-e7cc1241f133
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
    - lastHeartbeatTime: "2026-12-27T07:28:44Z"
      lastTransitionTime: "2026-12-27T07:28:44Z"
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
    creationTimestamp: "2026-12-27T07:28:44Z"
    labels:
      example.com/pool: wjsbdcf
      kubernetes.io/hostname: wjsbdcf-2
    name: wjsbdcf-2
    uid: 22eceb86-7eb1-40bc-a6b7-e52fcc78c733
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
    - lastHeartbeatTime: "2026-12-27T07:28:44Z"
      lastTransitionTime: "2026-12-27T07:28:44Z"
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
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 1
    name: invalid
    uid: f0f56f8c-3e96-460e-8546-1905e5db41fc
  spec:
    parent: missing
  status:
    admitted: 0
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:45Z"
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
    creationTimestamp: "2026-12-27T07:28:44Z"
    generation: 1
    name: paused
    uid: 8541c0c2-321a-458c-a2a8-438b7fed4be4
  spec:
    parent: wjsbdcf
    paused: true
    weight: 2
  status:
    admitted: 0
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:45Z"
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
    creationTimestamp: "2026-12-27T07:28:44Z"
    generation: 1
    name: root
    uid: 337b60e1-44d1-428f-a625-a18a73b2aec8
  status:
    admitted: 10
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:44Z"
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
    creationTimestamp: "2026-12-27T07:28:44Z"
    generation: 1
    name: wjsbdcf
    uid: c87970bd-81eb-44f8-8f17-334edbf741bc
  spec:
    lifecycle:
      forceDeleteAfterSeconds: 60
      retryDelaySeconds: 60
    limit:
      nvidia.com/gpu: "64"
    nodeSelector:
      matchLabels:
        example.com/pool: wjsbdcf
    parent: root
    preemption:
      minRuntimeSeconds: 0
  status:
    admitted: 10
    capacity: Existing
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:44Z"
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
    creationTimestamp: "2026-12-27T07:28:52Z"
    generateName: wjsbdcf
    generation: 1
    name: wjsbdcfbg2fr
    uid: 7c748687-c401-4c79-8efc-4da229efc021
  spec:
    dryRun: true
    kinds:
    - Job
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: wjsbdcf
    ttlSecondsAfterFinished: 0
  status:
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:52Z"
      message: ""
      observedGeneration: 1
      reason: Active
      status: "True"
      type: Ready
    lastRun:
      deleted: 0
      jobs:
      - kind: Job
        message: finished at 2026-12-27 07:28:49 UTC, over 0s ago
        name: failed
        namespace: wjsbdcf
        outcome: WouldDelete
      - kind: Job
        message: finished at 2026-12-27 07:28:48 UTC, over 0s ago
        name: succeeded
        namespace: wjsbdcf
        outcome: WouldDelete
      refused: 0
      spared: 0
      startedAt: "2026-12-27T07:28:52Z"
      wouldDelete: 2
    nextRunAt: "2026-12-27T08:28:52Z"
- apiVersion: batchlifecycle.dev/v1
  kind: RetentionPolicy
  metadata:
    creationTimestamp: "2026-12-27T07:28:52Z"
    generateName: wjsbdcf
    generation: 1
    name: wjsbdcfbqc86
    uid: 978a0295-729a-478e-a75f-e4ed589ea1d8
  spec:
    kinds:
    - Missing
    maxAgeSeconds: 3600
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: wjsbdcf
  status:
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:52Z"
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
      startedAt: "2026-12-27T07:28:52Z"
    nextRunAt: "2026-12-27T07:29:52Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-27T07:28:47Z"
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-6425id
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: 69b1ec65-c313-423e-bb1c-eb8fd3768c4f
    uid: dad4a2a1-1f6a-494c-93f8-a723595529f8
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: dad4a2a1-1f6a-494c-93f8-a723595529f8
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          appwrapper.mcad.ibm.com: appwrapper-v1beta1
          batch.kubernetes.io/controller-uid: dad4a2a1-1f6a-494c-93f8-a723595529f8
          batch.kubernetes.io/job-name: appwrapper-v1beta1
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-6425id
          batchlifecycle.dev/pod-set: job
          controller-uid: dad4a2a1-1f6a-494c-93f8-a723595529f8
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
    startTime: "2026-12-27T07:28:47Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
    creationTimestamp: "2026-12-27T07:28:47Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-dp35jy
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      blockOwnerDeletion: true
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: 1080eeb6-0d90-41b9-8743-1f046f54ff56
    uid: 17997085-bc72-49b8-86bf-05012f44fffa
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 17997085-bc72-49b8-86bf-05012f44fffa
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 17997085-bc72-49b8-86bf-05012f44fffa
          batch.kubernetes.io/job-name: appwrapper-v1beta2
          batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-dp35jy
          batchlifecycle.dev/pod-set: job
          controller-uid: 17997085-bc72-49b8-86bf-05012f44fffa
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
    startTime: "2026-12-27T07:28:47Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-27T07:28:52Z"
    generation: 1
    labels:
      app: backoff
    name: backoff-launcher
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: backoff
      uid: cc22c105-7c9a-4506-ab9b-e3e3614f980a
    uid: fb1b05a4-06b3-4af6-ac6c-6bf6007a931d
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: fb1b05a4-06b3-4af6-ac6c-6bf6007a931d
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/launcher-revision: lu7pcounoezo4v5u
        labels:
          batch.kubernetes.io/controller-uid: fb1b05a4-06b3-4af6-ac6c-6bf6007a931d
          batch.kubernetes.io/job-name: backoff-launcher
          controller-uid: fb1b05a4-06b3-4af6-ac6c-6bf6007a931d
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
          uid: cc22c105-7c9a-4506-ab9b-e3e3614f980a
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
    - lastProbeTime: "2026-12-27T07:28:52Z"
      lastTransitionTime: "2026-12-27T07:28:52Z"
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
    creationTimestamp: "2026-12-27T07:28:48Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: failed
    namespace: wjsbdcf
    uid: 6856e114-b24d-4344-89c0-cbff62225601
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 6856e114-b24d-4344-89c0-cbff62225601
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/exit-code: "1"
          sandbox.batchlifecycle.dev/run-for: 300ms
        labels:
          batch.kubernetes.io/controller-uid: 6856e114-b24d-4344-89c0-cbff62225601
          batch.kubernetes.io/job-name: failed
          batchlifecycle.dev/gang: job-failed-4d3vsm
          batchlifecycle.dev/pod-set: main
          controller-uid: 6856e114-b24d-4344-89c0-cbff62225601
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
    - lastProbeTime: "2026-12-27T07:28:48Z"
      lastTransitionTime: "2026-12-27T07:28:48Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-27T07:28:49Z"
      lastTransitionTime: "2026-12-27T07:28:49Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-2khzr on node wjsbdcf-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: FailureTarget
    - lastProbeTime: "2026-12-27T07:28:49Z"
      lastTransitionTime: "2026-12-27T07:28:49Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-2khzr on node wjsbdcf-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failed: 1
    ready: 0
    startTime: "2026-12-27T07:28:48Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: job
    namespace: wjsbdcf
    uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
          batch.kubernetes.io/job-name: job
          batchlifecycle.dev/gang: job-job-g2tf2u
          batchlifecycle.dev/pod-set: main
          controller-uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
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
    - lastProbeTime: "2026-12-27T07:28:45Z"
      lastTransitionTime: "2026-12-27T07:28:45Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-27T07:28:45Z"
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
      jobset.sigs.k8s.io/job-key: f0cb7f43c383c9a256ee285c367989772ed6b3fa
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 85eedddd-11fa-4331-9066-6aa866335766
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-27T07:28:46Z"
    generation: 2
    labels:
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: f0cb7f43c383c9a256ee285c367989772ed6b3fa
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 85eedddd-11fa-4331-9066-6aa866335766
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      blockOwnerDeletion: true
      controller: true
      kind: JobSet
      name: jobset
      uid: 85eedddd-11fa-4331-9066-6aa866335766
    uid: a2f3a134-fe09-4121-baf8-125b085aca04
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: a2f3a134-fe09-4121-baf8-125b085aca04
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
          jobset.sigs.k8s.io/job-key: f0cb7f43c383c9a256ee285c367989772ed6b3fa
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: 85eedddd-11fa-4331-9066-6aa866335766
          jobset.sigs.k8s.io/replicatedjob-name: workers
          jobset.sigs.k8s.io/replicatedjob-replicas: "1"
          jobset.sigs.k8s.io/restart-attempt: "0"
        labels:
          batch.kubernetes.io/controller-uid: a2f3a134-fe09-4121-baf8-125b085aca04
          batch.kubernetes.io/job-name: jobset-workers-0
          batchlifecycle.dev/gang: jobset-jobset-rtdatd
          batchlifecycle.dev/pod-set: workers
          controller-uid: a2f3a134-fe09-4121-baf8-125b085aca04
          example.com/job: jobset
          job-name: jobset-workers-0
          jobset.sigs.k8s.io/global-replicas: "1"
          jobset.sigs.k8s.io/group-name: default
          jobset.sigs.k8s.io/group-replicas: "1"
          jobset.sigs.k8s.io/job-global-index: "0"
          jobset.sigs.k8s.io/job-group-index: "0"
          jobset.sigs.k8s.io/job-index: "0"
          jobset.sigs.k8s.io/job-key: f0cb7f43c383c9a256ee285c367989772ed6b3fa
          jobset.sigs.k8s.io/jobset-name: jobset
          jobset.sigs.k8s.io/jobset-uid: 85eedddd-11fa-4331-9066-6aa866335766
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
    - lastProbeTime: "2026-12-27T07:28:46Z"
      lastTransitionTime: "2026-12-27T07:28:46Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-27T07:28:46Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 2
    labels:
      app: mpijob
    name: mpijob-launcher
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 22344d30-6281-4273-9781-6c6c252e71b9
    uid: 70b91cea-78bd-4b25-93cb-ae06989b7056
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: Failed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 70b91cea-78bd-4b25-93cb-ae06989b7056
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 70b91cea-78bd-4b25-93cb-ae06989b7056
          batch.kubernetes.io/job-name: mpijob-launcher
          batchlifecycle.dev/gang: mpijob-mpijob-hxskbg
          batchlifecycle.dev/pod-set: launcher
          controller-uid: 70b91cea-78bd-4b25-93cb-ae06989b7056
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
          uid: 22344d30-6281-4273-9781-6c6c252e71b9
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
    - lastProbeTime: "2026-12-27T07:28:45Z"
      lastTransitionTime: "2026-12-27T07:28:45Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2026-12-27T07:28:45Z"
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
    creationTimestamp: "2026-12-27T07:28:50Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: paused
    namespace: wjsbdcf
    uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
          batch.kubernetes.io/job-name: paused
          batchlifecycle.dev/gang: job-paused-5xjz56
          batchlifecycle.dev/pod-set: main
          controller-uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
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
    - lastProbeTime: "2026-12-27T07:28:50Z"
      lastTransitionTime: "2026-12-27T07:28:50Z"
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
    creationTimestamp: "2026-12-27T07:28:51Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: preempting
    namespace: wjsbdcf
    uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
          batch.kubernetes.io/job-name: preempting
          controller-uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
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
    - lastProbeTime: "2026-12-27T07:28:51Z"
      lastTransitionTime: "2026-12-27T07:28:51Z"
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
    creationTimestamp: "2026-12-27T07:28:51Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: queued
    namespace: wjsbdcf
    uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
          batch.kubernetes.io/job-name: queued
          controller-uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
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
    - lastProbeTime: "2026-12-27T07:28:51Z"
      lastTransitionTime: "2026-12-27T07:28:51Z"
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
    creationTimestamp: "2026-12-27T07:28:50Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: starting
    namespace: wjsbdcf
    uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
        labels:
          batch.kubernetes.io/controller-uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
          batch.kubernetes.io/job-name: starting
          batchlifecycle.dev/gang: job-starting-ywmawa
          batchlifecycle.dev/pod-set: main
          controller-uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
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
    - lastProbeTime: "2026-12-27T07:28:50Z"
      lastTransitionTime: "2026-12-27T07:28:50Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 0
    startTime: "2026-12-27T07:28:50Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: "6"
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-27T07:28:50Z"
    generation: 3
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: stopping
    namespace: wjsbdcf
    uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
    suspend: true
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/never-terminate: "true"
        labels:
          batch.kubernetes.io/controller-uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
          batch.kubernetes.io/job-name: stopping
          batchlifecycle.dev/gang: job-stopping-m7vleb
          batchlifecycle.dev/pod-set: main
          controller-uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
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
    - lastProbeTime: "2026-12-27T07:28:51Z"
      lastTransitionTime: "2026-12-27T07:28:51Z"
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
    creationTimestamp: "2026-12-27T07:28:47Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: succeeded
    namespace: wjsbdcf
    uid: b46868e2-2702-4395-bee5-69f631ddb7f2
  spec:
    backoffLimit: 2147483647
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: b46868e2-2702-4395-bee5-69f631ddb7f2
    suspend: false
    template:
      metadata:
        annotations:
          batchlifecycle.dev/attempt: "1"
          batchlifecycle.dev/max-grace-seconds: "60"
          sandbox.batchlifecycle.dev/run-for: 100ms
        labels:
          batch.kubernetes.io/controller-uid: b46868e2-2702-4395-bee5-69f631ddb7f2
          batch.kubernetes.io/job-name: succeeded
          batchlifecycle.dev/gang: job-succeeded-tdzmjo
          batchlifecycle.dev/pod-set: main
          controller-uid: b46868e2-2702-4395-bee5-69f631ddb7f2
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
    completionTime: "2026-12-27T07:28:48Z"
    conditions:
    - lastProbeTime: "2026-12-27T07:28:47Z"
      lastTransitionTime: "2026-12-27T07:28:47Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    - lastProbeTime: "2026-12-27T07:28:48Z"
      lastTransitionTime: "2026-12-27T07:28:48Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2026-12-27T07:28:48Z"
      lastTransitionTime: "2026-12-27T07:28:48Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2026-12-27T07:28:47Z"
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
    creationTimestamp: "2026-12-27T07:28:50Z"
    generation: 4
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: backoff
    namespace: wjsbdcf
    uid: cc22c105-7c9a-4506-ab9b-e3e3614f980a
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
    - lastTransitionTime: "2026-12-27T07:28:50Z"
      lastUpdateTime: "2026-12-27T07:28:50Z"
      message: MPIJob wjsbdcf/backoff is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-27T07:28:51Z"
      lastUpdateTime: "2026-12-27T07:28:51Z"
      message: MPIJob suspended
      reason: MPIJobSuspended
      status: "True"
      type: Suspended
    - lastTransitionTime: "2026-12-27T07:28:51Z"
      lastUpdateTime: "2026-12-27T07:28:51Z"
      message: MPIJob wjsbdcf/backoff is suspended.
      reason: MPIJobSuspended
      status: "False"
      type: Running
    replicaStatuses:
      Launcher: {}
      Worker: {}
    startTime: "2026-12-27T07:28:51Z"
- apiVersion: kubeflow.org/v2beta1
  kind: MPIJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: mpijob
    namespace: wjsbdcf
    uid: 22344d30-6281-4273-9781-6c6c252e71b9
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
              batchlifecycle.dev/gang: mpijob-mpijob-hxskbg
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
              batchlifecycle.dev/gang: mpijob-mpijob-hxskbg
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
    - lastTransitionTime: "2026-12-27T07:28:45Z"
      lastUpdateTime: "2026-12-27T07:28:45Z"
      message: MPIJob wjsbdcf/mpijob is created.
      reason: MPIJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-27T07:28:45Z"
      lastUpdateTime: "2026-12-27T07:28:45Z"
      message: MPIJob resumed
      reason: MPIJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-27T07:28:45Z"
      lastUpdateTime: "2026-12-27T07:28:45Z"
      message: MPIJob wjsbdcf/mpijob is running.
      reason: MPIJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Launcher:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-27T07:28:45Z"
- apiVersion: kubeflow.org/v1
  kind: PyTorchJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: pytorchjob
    namespace: wjsbdcf
    uid: 3d635f30-110f-4328-87ee-5ee65c920417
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
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-aqjvlx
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
              batchlifecycle.dev/gang: pytorchjob-pytorchjob-aqjvlx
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
    - lastTransitionTime: "2026-12-27T07:28:45Z"
      lastUpdateTime: "2026-12-27T07:28:45Z"
      message: PyTorchJob pytorchjob is created.
      reason: PyTorchJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-27T07:28:45Z"
      lastUpdateTime: "2026-12-27T07:28:45Z"
      message: PyTorchJob pytorchjob is resumed.
      reason: PyTorchJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-27T07:28:46Z"
      lastUpdateTime: "2026-12-27T07:28:46Z"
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
    startTime: "2026-12-27T07:28:45Z"
- apiVersion: kubeflow.org/v1
  kind: TFJob
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-27T07:28:46Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: tfjob
    namespace: wjsbdcf
    uid: 2ac7274e-b072-4e91-9af7-71e439dfb545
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
              batchlifecycle.dev/gang: tfjob-tfjob-xf2c5l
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
              batchlifecycle.dev/gang: tfjob-tfjob-xf2c5l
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
    - lastTransitionTime: "2026-12-27T07:28:46Z"
      lastUpdateTime: "2026-12-27T07:28:46Z"
      message: TFJob tfjob is created.
      reason: TFJobCreated
      status: "True"
      type: Created
    - lastTransitionTime: "2026-12-27T07:28:46Z"
      lastUpdateTime: "2026-12-27T07:28:46Z"
      message: TFJob tfjob is resumed.
      reason: TFJobResumed
      status: "False"
      type: Suspended
    - lastTransitionTime: "2026-12-27T07:28:46Z"
      lastUpdateTime: "2026-12-27T07:28:46Z"
      message: TFJob wjsbdcf/tfjob is running.
      reason: TFJobRunning
      status: "True"
      type: Running
    replicaStatuses:
      Chief:
        active: 1
      Worker:
        active: 1
    startTime: "2026-12-27T07:28:46Z"
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata:
    annotations:
      batchlifecycle.dev/own-active-deadline-seconds: ""
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/own-ttl-seconds-after-finished: ""
    creationTimestamp: "2026-12-27T07:28:46Z"
    generation: 2
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: jobset
    namespace: wjsbdcf
    uid: 85eedddd-11fa-4331-9066-6aa866335766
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
                batchlifecycle.dev/gang: jobset-jobset-rtdatd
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
    - lastTransitionTime: "2026-12-27T07:28:46Z"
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
    creationTimestamp: "2026-12-27T07:28:46Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: podgroup
    namespace: wjsbdcf
    uid: 5f6d402e-01c8-487d-b922-a2cd2b85f8d5
  spec:
    minMember: 2
- apiVersion: workload.codeflare.dev/v1beta2
  kind: AppWrapper
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/own-backoff-limit: ""
      batchlifecycle.dev/submitter: '{"username":"admin","uid":"admin","groups":["system:masters","system:authenticated"],"extra":{}}'
    creationTimestamp: "2026-12-27T07:28:47Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: appwrapper-v1beta1
    namespace: wjsbdcf
    uid: 69b1ec65-c313-423e-bb1c-eb8fd3768c4f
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
    - lastTransitionMicroTime: "2026-12-27T07:28:47.361798Z"
      lastUpdateMicroTime: "2026-12-27T07:28:47.361798Z"
      message: 'attempt 1: 1 pod placed on 1 node'
      reason: Admitted
      status: "True"
      type: Dispatched
    - lastTransitionMicroTime: "2026-12-27T07:28:47.434096Z"
      lastUpdateMicroTime: "2026-12-27T07:28:47.434096Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: Running
    controllerfirstdispatchtimestamp: "2026-12-27T07:28:47.293923Z"
    controllerfirsttimestamp: "2026-12-27T07:28:47.249107Z"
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
    creationTimestamp: "2026-12-27T07:28:47Z"
    generation: 1
    labels:
      batchlifecycle.dev/queue: wjsbdcf
    name: appwrapper-v1beta2
    namespace: wjsbdcf
    uid: 1080eeb6-0d90-41b9-8743-1f046f54ff56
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
    - lastTransitionTime: "2026-12-27T07:28:47Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: QuotaReserved
    - lastTransitionTime: "2026-12-27T07:28:47Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: ResourcesDeployed
    - lastTransitionTime: "2026-12-27T07:28:47Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "True"
      type: PodsReady
    - lastTransitionTime: "2026-12-27T07:28:47Z"
      message: attempt 1 runs with 1 pod
      reason: Running
      status: "False"
      type: Unhealthy
    - lastTransitionTime: "2026-12-27T07:28:47Z"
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
    creationTimestamp: "2026-12-27T07:28:47Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta1-
    generation: 1
    labels:
      appwrapper.mcad.ibm.com: appwrapper-v1beta1
      batch.kubernetes.io/controller-uid: dad4a2a1-1f6a-494c-93f8-a723595529f8
      batch.kubernetes.io/job-name: appwrapper-v1beta1
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-6425id
      batchlifecycle.dev/pod-set: job
      controller-uid: dad4a2a1-1f6a-494c-93f8-a723595529f8
      example.com/job: appwrapper-v1beta1
      job-name: appwrapper-v1beta1
      resourceName: appwrapper-v1beta1
    name: appwrapper-v1beta1-7wb2z
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta1
      uid: dad4a2a1-1f6a-494c-93f8-a723595529f8
    uid: 5bf39350-f244-4fe4-aff4-d1644a4306fb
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
        name: kube-api-access-7pzwb
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-7pzwb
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
      lastTransitionTime: "2026-12-27T07:28:47Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:47Z"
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
          startedAt: "2026-12-27T07:28:47Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:47Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:47Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: appwrapper-v1beta2-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 17997085-bc72-49b8-86bf-05012f44fffa
      batch.kubernetes.io/job-name: appwrapper-v1beta2
      batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-dp35jy
      batchlifecycle.dev/pod-set: job
      controller-uid: 17997085-bc72-49b8-86bf-05012f44fffa
      example.com/job: appwrapper-v1beta2
      job-name: appwrapper-v1beta2
      workload.codeflare.dev/appwrapper: appwrapper-v1beta2
    name: appwrapper-v1beta2-gkj2s
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: appwrapper-v1beta2
      uid: 17997085-bc72-49b8-86bf-05012f44fffa
    uid: be7b7f11-2cf3-4da3-80f2-f767d60036e1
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
        name: kube-api-access-hzp6t
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-hzp6t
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
      lastTransitionTime: "2026-12-27T07:28:47Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:47Z"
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
          startedAt: "2026-12-27T07:28:47Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:47Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      sandbox.batchlifecycle.dev/exit-code: "1"
      sandbox.batchlifecycle.dev/run-for: 300ms
    creationTimestamp: "2026-12-27T07:28:48Z"
    generateName: failed-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6856e114-b24d-4344-89c0-cbff62225601
      batch.kubernetes.io/job-name: failed
      batchlifecycle.dev/gang: job-failed-4d3vsm
      batchlifecycle.dev/pod-set: main
      controller-uid: 6856e114-b24d-4344-89c0-cbff62225601
      example.com/job: failed
      job-name: failed
    name: failed-2khzr
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: failed
      uid: 6856e114-b24d-4344-89c0-cbff62225601
    uid: 732c0d79-b600-492a-a379-e6e679dc5a83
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
        name: kube-api-access-wjsmn
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-1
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
    - name: kube-api-access-wjsmn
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
      lastTransitionTime: "2026-12-27T07:28:49Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:48Z"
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
          finishedAt: "2026-12-27T07:28:49Z"
          startedAt: null
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:49Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:45Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: job-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
      batch.kubernetes.io/job-name: job
      batchlifecycle.dev/gang: job-job-g2tf2u
      batchlifecycle.dev/pod-set: main
      controller-uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
      example.com/job: job
      job-name: job
    name: job-jj65k
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: job
      uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
    uid: 1609096b-f113-4c3a-995e-db4604b94b53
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
        name: kube-api-access-xfdgp
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-xfdgp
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
      lastTransitionTime: "2026-12-27T07:28:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:45Z"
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
          startedAt: "2026-12-27T07:28:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:45Z"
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
      jobset.sigs.k8s.io/job-key: f0cb7f43c383c9a256ee285c367989772ed6b3fa
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 85eedddd-11fa-4331-9066-6aa866335766
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    creationTimestamp: "2026-12-27T07:28:46Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: jobset-workers-0-0-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: a2f3a134-fe09-4121-baf8-125b085aca04
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: jobset-workers-0
      batchlifecycle.dev/gang: jobset-jobset-rtdatd
      batchlifecycle.dev/pod-set: workers
      controller-uid: a2f3a134-fe09-4121-baf8-125b085aca04
      example.com/job: jobset
      job-name: jobset-workers-0
      jobset.sigs.k8s.io/global-replicas: "1"
      jobset.sigs.k8s.io/group-name: default
      jobset.sigs.k8s.io/group-replicas: "1"
      jobset.sigs.k8s.io/job-global-index: "0"
      jobset.sigs.k8s.io/job-group-index: "0"
      jobset.sigs.k8s.io/job-index: "0"
      jobset.sigs.k8s.io/job-key: f0cb7f43c383c9a256ee285c367989772ed6b3fa
      jobset.sigs.k8s.io/jobset-name: jobset
      jobset.sigs.k8s.io/jobset-uid: 85eedddd-11fa-4331-9066-6aa866335766
      jobset.sigs.k8s.io/replicatedjob-name: workers
      jobset.sigs.k8s.io/replicatedjob-replicas: "1"
      jobset.sigs.k8s.io/restart-attempt: "0"
    name: jobset-workers-0-0-8jj7g
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: jobset-workers-0
      uid: a2f3a134-fe09-4121-baf8-125b085aca04
    uid: e25d84c8-442e-4b71-8f59-10fa7d7939de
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
        name: kube-api-access-lq9b5
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: jobset-workers-0-0
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-lq9b5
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
      lastTransitionTime: "2026-12-27T07:28:46Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:46Z"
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
          startedAt: "2026-12-27T07:28:46Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:46Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:45Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: mpijob-launcher-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 70b91cea-78bd-4b25-93cb-ae06989b7056
      batch.kubernetes.io/job-name: mpijob-launcher
      batchlifecycle.dev/gang: mpijob-mpijob-hxskbg
      batchlifecycle.dev/pod-set: launcher
      controller-uid: 70b91cea-78bd-4b25-93cb-ae06989b7056
      example.com/job: mpijob
      example.com/leader: "true"
      job-name: mpijob-launcher
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: launcher
      training.kubeflow.org/operator-name: mpi-operator
    name: mpijob-launcher-qk8c6
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: mpijob-launcher
      uid: 70b91cea-78bd-4b25-93cb-ae06989b7056
    uid: 2b501497-1deb-44a8-b8e6-7b890810f911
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
        name: kube-api-access-lrkgq
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-launcher
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-lrkgq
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
      lastTransitionTime: "2026-12-27T07:28:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:45Z"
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
          startedAt: "2026-12-27T07:28:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: mpijob-mpijob-hxskbg
      batchlifecycle.dev/pod-set: worker
      example.com/job: mpijob
      training.kubeflow.org/job-name: mpijob
      training.kubeflow.org/job-role: worker
      training.kubeflow.org/operator-name: mpi-operator
      training.kubeflow.org/replica-index: "0"
    name: mpijob-worker-0
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      blockOwnerDeletion: true
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 22344d30-6281-4273-9781-6c6c252e71b9
    uid: c28e7068-6fd4-4f3c-9619-1ec162e35f23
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
        name: kube-api-access-qgwtt
        readOnly: true
    dnsConfig:
      searches:
      - mpijob.wjsbdcf.svc.cluster.local
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: mpijob-worker-0
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-qgwtt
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
      lastTransitionTime: "2026-12-27T07:28:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:45Z"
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
          startedAt: "2026-12-27T07:28:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:46Z"
    generateName: podgroup-
    generation: 2
    labels:
      batchlifecycle.dev/gang: podgroup-podgroup-6keiem
      batchlifecycle.dev/pod-set: group-zmz6py
      example.com/job: podgroup
      scheduling.x-k8s.io/pod-group: podgroup
    name: podgroup-9tj2f
    namespace: wjsbdcf
    uid: 572b86b3-8f70-4630-8d23-59142bf81e89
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
        name: kube-api-access-vztsm
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-vztsm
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
      lastTransitionTime: "2026-12-27T07:28:47Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:47Z"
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
          finishedAt: "2026-12-27T07:28:47Z"
          startedAt: null
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:47Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:46Z"
    generateName: podgroup-
    generation: 2
    labels:
      batchlifecycle.dev/gang: podgroup-podgroup-6keiem
      batchlifecycle.dev/pod-set: group-zmz6py
      example.com/job: podgroup
      scheduling.x-k8s.io/pod-group: podgroup
    name: podgroup-zw4ft
    namespace: wjsbdcf
    uid: 83b91fcc-96fe-4cbe-a9e6-ef7f03a7c020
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
        name: kube-api-access-v5277
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-v5277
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
      lastTransitionTime: "2026-12-27T07:28:47Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:47Z"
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
          startedAt: "2026-12-27T07:28:47Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:47Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-aqjvlx
      batchlifecycle.dev/pod-set: master
      example.com/job: pytorchjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: master
    name: pytorchjob-master-0
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: 3d635f30-110f-4328-87ee-5ee65c920417
    uid: 8803d8f8-b19d-434c-88fe-f834566684f6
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
        name: kube-api-access-9868d
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-9868d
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
      lastTransitionTime: "2026-12-27T07:28:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:45Z"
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
          startedAt: "2026-12-27T07:28:45Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:45Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: pytorchjob-pytorchjob-aqjvlx
      batchlifecycle.dev/pod-set: worker
      example.com/job: pytorchjob
      training.kubeflow.org/job-name: pytorchjob
      training.kubeflow.org/operator-name: pytorchjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: pytorchjob-worker-0
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: 3d635f30-110f-4328-87ee-5ee65c920417
    uid: 35470023-e201-4d1a-999f-2b11f170a17d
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
        name: kube-api-access-7dhs4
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
        name: kube-api-access-7dhs4
        readOnly: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-7dhs4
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
      lastTransitionTime: "2026-12-27T07:28:45Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:45Z"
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
          startedAt: "2026-12-27T07:28:45Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-27T07:28:45Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:50Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: starting-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
      batch.kubernetes.io/job-name: starting
      batchlifecycle.dev/gang: job-starting-ywmawa
      batchlifecycle.dev/pod-set: main
      controller-uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
      example.com/job: starting
      job-name: starting
    name: starting-wqqpl
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: starting
      uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
    uid: 4fd89e91-e183-4575-9648-12f32f9d3729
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
        name: kube-api-access-98878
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
    - name: kube-api-access-98878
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
      lastTransitionTime: "2026-12-27T07:28:50Z"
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
    creationTimestamp: "2026-12-27T07:28:50Z"
    deletionGracePeriodSeconds: 60
    deletionTimestamp: "2026-12-27T07:29:51Z"
    generateName: stopping-
    generation: 2
    labels:
      batch.kubernetes.io/controller-uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
      batch.kubernetes.io/job-name: stopping
      batchlifecycle.dev/gang: job-stopping-m7vleb
      batchlifecycle.dev/pod-set: main
      controller-uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
      example.com/job: stopping
      job-name: stopping
    name: stopping-7kpv5
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: stopping
      uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
    uid: e5cbea6a-3fe6-4c30-988d-d6288638f152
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
        name: kube-api-access-kn2hc
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-2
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
    - name: kube-api-access-kn2hc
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
      lastTransitionTime: "2026-12-27T07:28:50Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:50Z"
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
          startedAt: "2026-12-27T07:28:50Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:50Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
      sandbox.batchlifecycle.dev/run-for: 100ms
    creationTimestamp: "2026-12-27T07:28:47Z"
    generateName: succeeded-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: b46868e2-2702-4395-bee5-69f631ddb7f2
      batch.kubernetes.io/job-name: succeeded
      batchlifecycle.dev/gang: job-succeeded-tdzmjo
      batchlifecycle.dev/pod-set: main
      controller-uid: b46868e2-2702-4395-bee5-69f631ddb7f2
      example.com/job: succeeded
      job-name: succeeded
    name: succeeded-qlr7q
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: succeeded
      uid: b46868e2-2702-4395-bee5-69f631ddb7f2
    uid: 4948d5a0-4186-4399-9248-b22f6bfd3efd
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
        name: kube-api-access-59mkr
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-1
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
    - name: kube-api-access-59mkr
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
      lastTransitionTime: "2026-12-27T07:28:48Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:47Z"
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
          finishedAt: "2026-12-27T07:28:48Z"
          startedAt: null
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:47Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:46Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-xf2c5l
      batchlifecycle.dev/pod-set: chief
      example.com/job: tfjob
      example.com/leader: "true"
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/job-role: master
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: chief
    name: tfjob-chief-0
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: 2ac7274e-b072-4e91-9af7-71e439dfb545
    uid: cc7e55dd-d1de-465d-b7ed-814d5098af72
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.wjsbdcf.svc:2222"],"worker":["tfjob-worker-0.wjsbdcf.svc:2222"]},"task":{"type":"chief","index":0},"environment":"cloud"}'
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
        name: kube-api-access-bhhh7
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-bhhh7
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
      lastTransitionTime: "2026-12-27T07:28:46Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:46Z"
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
          startedAt: "2026-12-27T07:28:46Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:46Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batchlifecycle.dev/attempt: "1"
      batchlifecycle.dev/max-grace-seconds: "60"
    creationTimestamp: "2026-12-27T07:28:46Z"
    generation: 1
    labels:
      batchlifecycle.dev/gang: tfjob-tfjob-xf2c5l
      batchlifecycle.dev/pod-set: worker
      example.com/job: tfjob
      training.kubeflow.org/job-name: tfjob
      training.kubeflow.org/operator-name: tfjob-controller
      training.kubeflow.org/replica-index: "0"
      training.kubeflow.org/replica-type: worker
    name: tfjob-worker-0
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      blockOwnerDeletion: true
      controller: true
      kind: TFJob
      name: tfjob
      uid: 2ac7274e-b072-4e91-9af7-71e439dfb545
    uid: 520992cd-7fad-4df7-bf4c-67243b977974
  spec:
    containers:
    - env:
      - name: TF_CONFIG
        value: '{"cluster":{"chief":["tfjob-chief-0.wjsbdcf.svc:2222"],"worker":["tfjob-worker-0.wjsbdcf.svc:2222"]},"task":{"type":"worker","index":0},"environment":"cloud"}'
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
        name: kube-api-access-2djrf
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: wjsbdcf-0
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
    - name: kube-api-access-2djrf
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
      lastTransitionTime: "2026-12-27T07:28:46Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T07:28:46Z"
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
          startedAt: "2026-12-27T07:28:46Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T07:28:46Z"
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:47Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta1-6425id
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta1
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: 69b1ec65-c313-423e-bb1c-eb8fd3768c4f
    uid: cd366ff7-7f05-4a6b-97f0-b6f402a61525
  spec:
    fingerprint: 4w564sqk5zdw6tht
    job:
      apiVersion: workload.codeflare.dev/v1beta1
      kind: AppWrapper
      name: appwrapper-v1beta1
      uid: 69b1ec65-c313-423e-bb1c-eb8fd3768c4f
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
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta1-6425id
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta1
        resourceName: appwrapper-v1beta1
      name: job
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:47.249107Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:47.293923Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:47.434096Z"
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
      - wjsbdcf-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:47Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: appwrapper-appwrapper-v1beta2-dp35jy
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: workload.codeflare.dev/v1beta2
      controller: true
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: 1080eeb6-0d90-41b9-8743-1f046f54ff56
    uid: 62b107f8-c230-473f-be5a-fdf8dd965340
  spec:
    fingerprint: eh2au3t2htue2vcs
    job:
      apiVersion: workload.codeflare.dev/v1beta2
      kind: AppWrapper
      name: appwrapper-v1beta2
      uid: 1080eeb6-0d90-41b9-8743-1f046f54ff56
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
        batchlifecycle.dev/gang: appwrapper-appwrapper-v1beta2-dp35jy
        batchlifecycle.dev/pod-set: job
        example.com/job: appwrapper-v1beta2
        workload.codeflare.dev/appwrapper: appwrapper-v1beta2
      name: job
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:47.528354Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:47.548915Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:47.655277Z"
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
      - wjsbdcf-0
      podSets:
      - name: job
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:48Z"
    generation: 4
    name: job-failed-4d3vsm
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: failed
      uid: 6856e114-b24d-4344-89c0-cbff62225601
    uid: 058d08df-6857-478b-96a6-f4f03ef5d909
  spec:
    fingerprint: kruvqfdbhtafsnyo
    job:
      apiVersion: batch/v1
      kind: Job
      name: failed
      uid: 6856e114-b24d-4344-89c0-cbff62225601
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
        batch.kubernetes.io/controller-uid: 6856e114-b24d-4344-89c0-cbff62225601
        batch.kubernetes.io/job-name: failed
        batchlifecycle.dev/gang: job-failed-4d3vsm
        batchlifecycle.dev/pod-set: main
        controller-uid: 6856e114-b24d-4344-89c0-cbff62225601
        example.com/job: failed
        job-name: failed
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:48.918009Z"
  status:
    activeSeconds: 0
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:49Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-2khzr on node wjsbdcf-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-27T07:28:49Z"
      message: 'gave up after 1 failure in 1 attempt: pod failed-2khzr on node wjsbdcf-1
        failed: container main exited with code 1 (failure 1, backoffLimit 0)'
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failures: 1
    finishedAt: "2026-12-27T07:28:49.419584Z"
    history:
    - admittedAt: "2026-12-27T07:28:48.935116Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-27T07:28:49Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsbdcf-1
        pod: failed-2khzr
        startedAt: "2026-12-27T07:28:49Z"
      message: 'pod failed-2khzr on node wjsbdcf-1 failed: container main exited with
        code 1 (failure 1, backoffLimit 0)'
      nodes:
      - wjsbdcf-1
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-27T07:28:49.042140Z"
      stoppedAt: "2026-12-27T07:28:49.361359Z"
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
        at: "2026-12-27T07:28:49.361359Z"
        message: 'gave up after 1 failure in 1 attempt: pod failed-2khzr on node wjsbdcf-1
          failed: container main exited with code 1 (failure 1, backoffLimit 0)'
        next: Failed
        reason: BackoffLimitExceeded
    message: 'gave up after 1 failure in 1 attempt: pod failed-2khzr on node wjsbdcf-1
      failed: container main exited with code 1 (failure 1, backoffLimit 0)'
    phase: Failed
    preemptions: 0
    reason: BackoffLimitExceeded
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:45Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 2
    name: job-job-g2tf2u
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: job
      uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
    uid: 0fb72884-036b-495d-836c-ee5fac0561fb
  spec:
    fingerprint: qhjye7rrslcwuiat
    job:
      apiVersion: batch/v1
      kind: Job
      name: job
      uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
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
        batch.kubernetes.io/controller-uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
        batch.kubernetes.io/job-name: job
        batchlifecycle.dev/gang: job-job-g2tf2u
        batchlifecycle.dev/pod-set: main
        controller-uid: fef038ab-197d-4b4f-8a61-20389e3ce3e0
        example.com/job: job
        job-name: job
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:45.035431Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:45.067814Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:45.183375Z"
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
      - wjsbdcf-0
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:50Z"
    generation: 5
    name: job-paused-5xjz56
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: paused
      uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
    uid: f5893ed9-7ca3-4558-859a-08351a8d589f
  spec:
    fingerprint: vfnri3sq5b6w7ggs
    job:
      apiVersion: batch/v1
      kind: Job
      name: paused
      uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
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
        batch.kubernetes.io/controller-uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
        batch.kubernetes.io/job-name: paused
        batchlifecycle.dev/gang: job-paused-5xjz56
        batchlifecycle.dev/pod-set: main
        controller-uid: 00a6a1c8-4e14-4f99-b30f-3656b185557d
        example.com/job: paused
        job-name: paused
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:50.076203Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:50.100529Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsbdcf-1
        pod: paused-96b6s
        startedAt: "2026-12-27T07:28:50Z"
      message: paused after 0s of run time, by the annotation batchlifecycle.dev/paused
        or a wrapper's suspend
      nodes:
      - wjsbdcf-1
      number: 1
      reason: Paused
      runningAt: "2026-12-27T07:28:50.213581Z"
      stoppedAt: "2026-12-27T07:28:50.364476Z"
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
    creationTimestamp: "2026-12-27T07:28:51Z"
    generation: 2
    name: job-preempting-owopxw
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: preempting
      uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
    uid: 3bc3dc1e-8b16-4fed-8c13-a2e8dddf1371
  spec:
    fingerprint: dp5yhrpr5ooqtief
    job:
      apiVersion: batch/v1
      kind: Job
      name: preempting
      uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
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
        batch.kubernetes.io/controller-uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
        batch.kubernetes.io/job-name: preempting
        batchlifecycle.dev/gang: job-preempting-owopxw
        batchlifecycle.dev/pod-set: main
        controller-uid: a4480d43-6f4a-454b-85c5-930e07b8acc3
        example.com/job: preempting
        job-name: preempting
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 100
    priorityClassName: medium
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:51.391298Z"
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
      - wjsbdcf-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:51Z"
    generation: 2
    name: job-queued-gjop6w
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: queued
      uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
    uid: 4e49167a-ec53-42b2-9dcf-225a085479eb
  spec:
    fingerprint: untsnmig7xct4yho
    job:
      apiVersion: batch/v1
      kind: Job
      name: queued
      uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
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
        batch.kubernetes.io/controller-uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
        batch.kubernetes.io/job-name: queued
        batchlifecycle.dev/gang: job-queued-gjop6w
        batchlifecycle.dev/pod-set: main
        controller-uid: 58fb0897-d0ef-40c6-9301-3c1158fe60d2
        example.com/job: queued
        job-name: queued
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:51.642578Z"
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
        - wjsbdcf-0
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
    creationTimestamp: "2026-12-27T07:28:50Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 1
    name: job-starting-ywmawa
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: starting
      uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
    uid: 5b45f82c-1226-4932-a088-07ecb89cb5d0
  spec:
    fingerprint: ycfzowbsty2nwusu
    job:
      apiVersion: batch/v1
      kind: Job
      name: starting
      uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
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
        batch.kubernetes.io/controller-uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
        batch.kubernetes.io/job-name: starting
        batchlifecycle.dev/gang: job-starting-ywmawa
        batchlifecycle.dev/pod-set: main
        controller-uid: c11c6e63-64af-4ea4-a576-d6ba2e6374b1
        example.com/job: starting
        job-name: starting
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:50.634360Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:50.656584Z"
      nodes:
      - wjsbdcf-1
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
      - wjsbdcf-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:50Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 3
    name: job-stopping-m7vleb
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: stopping
      uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
    uid: 52cb369c-11c6-485c-a0f6-a9fb18de3feb
  spec:
    fingerprint: p3nemquv4b2tbnti
    job:
      apiVersion: batch/v1
      kind: Job
      name: stopping
      uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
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
        batch.kubernetes.io/controller-uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
        batch.kubernetes.io/job-name: stopping
        batchlifecycle.dev/gang: job-stopping-m7vleb
        batchlifecycle.dev/pod-set: main
        controller-uid: 3f150b76-6f5f-4093-ac2a-306eb5392427
        example.com/job: stopping
        job-name: stopping
      name: main
      requests:
        nvidia.com/gpu: "8"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:50.774649Z"
  status:
    activeSeconds: 1
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:50.788161Z"
      members:
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsbdcf-2
        pod: stopping-7kpv5
        startedAt: "2026-12-27T07:28:50Z"
      message: preempted by Job preempting, of priority 100 to its 0; this costs no
        retry
      nodes:
      - wjsbdcf-2
      number: 1
      reason: Preempted
      runningAt: "2026-12-27T07:28:50.881718Z"
      stoppedAt: "2026-12-27T07:28:51.424225Z"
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
        at: "2026-12-27T07:28:51.424225Z"
        message: preempted by Job preempting, of priority 100 to its 0; this costs
          no retry
        next: Queued
        reason: Preempted
    message: preempted by Job preempting, of priority 100 to its 0; this costs no
      retry
    phase: Stopping
    placement:
      nodes:
      - wjsbdcf-2
      podSets:
      - name: main
        nodeIndexes:
        - 0
    preemptions: 1
    reason: Preempted
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:47Z"
    generation: 3
    name: job-succeeded-tdzmjo
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: succeeded
      uid: b46868e2-2702-4395-bee5-69f631ddb7f2
    uid: 4c88298a-a5f4-4399-9bb7-51fbad28d513
  spec:
    fingerprint: xgwmaqtu7mcr7lg3
    job:
      apiVersion: batch/v1
      kind: Job
      name: succeeded
      uid: b46868e2-2702-4395-bee5-69f631ddb7f2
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
        batch.kubernetes.io/controller-uid: b46868e2-2702-4395-bee5-69f631ddb7f2
        batch.kubernetes.io/job-name: succeeded
        batchlifecycle.dev/gang: job-succeeded-tdzmjo
        batchlifecycle.dev/pod-set: main
        controller-uid: b46868e2-2702-4395-bee5-69f631ddb7f2
        example.com/job: succeeded
        job-name: succeeded
      name: main
      requests:
        nvidia.com/gpu: "1"
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:47.784590Z"
  status:
    activeSeconds: 1
    attempts: 1
    conditions:
    - lastTransitionTime: "2026-12-27T07:28:48Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-27T07:28:48Z"
      message: succeeded after 1s of run time in 1 attempt
      reason: Completed
      status: "True"
      type: Succeeded
    failures: 0
    finishedAt: "2026-12-27T07:28:48.806998Z"
    history:
    - admittedAt: "2026-12-27T07:28:47.811983Z"
      members:
      - container: main
        exitCode: 0
        finishedAt: "2026-12-27T07:28:48Z"
        node: wjsbdcf-1
        pod: succeeded-qlr7q
        startedAt: "2026-12-27T07:28:47Z"
      message: succeeded after 1s of run time in 1 attempt
      nodes:
      - wjsbdcf-1
      number: 1
      reason: Completed
      runningAt: "2026-12-27T07:28:47.921172Z"
      stoppedAt: "2026-12-27T07:28:48.806998Z"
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
        at: "2026-12-27T07:28:48.806998Z"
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
    creationTimestamp: "2026-12-27T07:28:46Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: jobset-jobset-rtdatd
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      controller: true
      kind: JobSet
      name: jobset
      uid: 85eedddd-11fa-4331-9066-6aa866335766
    uid: 15ad8e56-8798-403d-82a0-2ae1673ac453
  spec:
    fingerprint: oqcv445bzsbr3dex
    job:
      apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      name: jobset
      uid: 85eedddd-11fa-4331-9066-6aa866335766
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
        batchlifecycle.dev/gang: jobset-jobset-rtdatd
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
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:46.505024Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:46.608578Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:46.774518Z"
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
      - wjsbdcf-0
      podSets:
      - name: workers
        nodeIndexes:
        - 0
    preemptions: 0
    reason: Running
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:50Z"
    generation: 7
    name: mpijob-backoff-o5hipb
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: backoff
      uid: cc22c105-7c9a-4506-ab9b-e3e3614f980a
    uid: 9cd6add7-dcfb-4176-94f8-757c76cbf779
  spec:
    fingerprint: 7njvtroghba2hubh
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: backoff
      uid: cc22c105-7c9a-4506-ab9b-e3e3614f980a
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
        batchlifecycle.dev/gang: mpijob-backoff-o5hipb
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
        batchlifecycle.dev/gang: mpijob-backoff-o5hipb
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
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:50.932055Z"
  status:
    activeSeconds: 1
    attempts: 1
    failures: 1
    history:
    - admittedAt: "2026-12-27T07:28:51.047812Z"
      members:
      - container: main
        exitCode: 1
        failed: true
        finishedAt: "2026-12-27T07:28:51Z"
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsbdcf-1
        pod: backoff-worker-0
        startedAt: "2026-12-27T07:28:51Z"
      - container: main
        logError: 'no preferred addresses found; known addresses: []'
        node: wjsbdcf-0
        pod: backoff-launcher-mp7g4
        startedAt: "2026-12-27T07:28:51Z"
      message: 'pod backoff-worker-0 on node wjsbdcf-1 failed: container main exited
        with code 1 (failure 1, backoffLimit 6)'
      nodes:
      - wjsbdcf-1
      - wjsbdcf-0
      number: 1
      reason: MemberFailed
      runningAt: "2026-12-27T07:28:51.274478Z"
      stoppedAt: "2026-12-27T07:28:51.812053Z"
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
      - wjsbdcf-1
      queuesAbove:
      - root
      refundable:
        at: "2026-12-27T07:28:51.812053Z"
        attempt: 1
        failures: 1
        nodes:
        - wjsbdcf-0
        - wjsbdcf-1
        reportedBy: wjsbdcf-1
    message: 'pod backoff-worker-0 on node wjsbdcf-1 failed: container main exited
      with code 1 (failure 1, backoffLimit 6); back in line at 2026-12-27 07:29:52
      UTC'
    notBefore: "2026-12-27T07:29:52.910053Z"
    phase: Backoff
    preemptions: 0
    reason: MemberFailed
- apiVersion: batchlifecycle.dev/v1
  kind: Gang
  metadata:
    creationTimestamp: "2026-12-27T07:28:45Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: mpijob-mpijob-hxskbg
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v2beta1
      controller: true
      kind: MPIJob
      name: mpijob
      uid: 22344d30-6281-4273-9781-6c6c252e71b9
    uid: 61152659-8125-4ac8-9a87-8ad3489f1c0d
  spec:
    fingerprint: hwadmkmz2dmqbef5
    job:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      name: mpijob
      uid: 22344d30-6281-4273-9781-6c6c252e71b9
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
        batchlifecycle.dev/gang: mpijob-mpijob-hxskbg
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
        batchlifecycle.dev/gang: mpijob-mpijob-hxskbg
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
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:45.293623Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:45.443179Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:45.635142Z"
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
      - wjsbdcf-0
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
    creationTimestamp: "2026-12-27T07:28:46Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 6
    name: podgroup-podgroup-6keiem
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: scheduling.x-k8s.io/v1alpha1
      controller: true
      kind: PodGroup
      name: podgroup
      uid: 5f6d402e-01c8-487d-b922-a2cd2b85f8d5
    uid: f20fb1b6-3de2-4fd2-8a94-958133bb8768
  spec:
    fingerprint: covrwgp5dz2x42wy
    job:
      apiVersion: scheduling.x-k8s.io/v1alpha1
      kind: PodGroup
      name: podgroup
      uid: 5f6d402e-01c8-487d-b922-a2cd2b85f8d5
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
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:46.897621Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:46.979327Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:47.078348Z"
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
        4yidszjb: group-zmz6py
    message: attempt 1 runs with 2 pods
    phase: Running
    placement:
      nodes:
      - wjsbdcf-0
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
    creationTimestamp: "2026-12-27T07:28:45Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: pytorchjob-pytorchjob-aqjvlx
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: PyTorchJob
      name: pytorchjob
      uid: 3d635f30-110f-4328-87ee-5ee65c920417
    uid: 189f994a-5f53-4fe7-bb20-2ce8ae09111c
  spec:
    fingerprint: 5562fy2h53tf3p2o
    job:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      name: pytorchjob
      uid: 3d635f30-110f-4328-87ee-5ee65c920417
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
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-aqjvlx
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
        batchlifecycle.dev/gang: pytorchjob-pytorchjob-aqjvlx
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
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:45.738246Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:45.807557Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:45.982177Z"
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
      - wjsbdcf-0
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
    creationTimestamp: "2026-12-27T07:28:46Z"
    finalizers:
    - batchlifecycle.dev/holds-room
    generation: 4
    name: tfjob-tfjob-xf2c5l
    namespace: wjsbdcf
    ownerReferences:
    - apiVersion: kubeflow.org/v1
      controller: true
      kind: TFJob
      name: tfjob
      uid: 2ac7274e-b072-4e91-9af7-71e439dfb545
    uid: 72e945c1-e868-46f0-b1c1-4cf854e5e051
  spec:
    fingerprint: iwn26vokxw4pqjed
    job:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      name: tfjob
      uid: 2ac7274e-b072-4e91-9af7-71e439dfb545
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
        batchlifecycle.dev/gang: tfjob-tfjob-xf2c5l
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
        batchlifecycle.dev/gang: tfjob-tfjob-xf2c5l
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
    queue: wjsbdcf
    queuedAt: "2026-12-27T07:28:46.055446Z"
  status:
    activeSeconds: 0
    attempts: 1
    failures: 0
    history:
    - admittedAt: "2026-12-27T07:28:46.148053Z"
      nodes:
      - wjsbdcf-0
      number: 1
      runningAt: "2026-12-27T07:28:46.381825Z"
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
      - wjsbdcf-0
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
    creationTimestamp: "2026-12-27T07:28:52Z"
    generation: 1
    name: answered
    namespace: wjsbdcf
    uid: 52680c8a-0054-41a7-b9f2-2a9fa4fd20c4
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: wjsbdcf
        name: supposed
        namespace: wjsbdcf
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
      - wjsbdcf-1
      podSets:
      - name: main
        nodeIndexes:
        - 0
    queue: wjsbdcf
    reason: Admitted
- apiVersion: batchlifecycle.dev/v1
  kind: PlanRequest
  metadata:
    creationTimestamp: "2026-12-27T07:28:52Z"
    generation: 1
    name: unanswered
    namespace: wjsbdcf
    uid: 048f9b83-8157-46ea-ab03-2c58de836c02
  spec:
    job:
      apiVersion: batch/v1
      kind: Job
      metadata:
        annotations:
          batchlifecycle.dev/own-backoff-limit: ""
        labels:
          batchlifecycle.dev/queue: wjsbdcf
        name: supposed
        namespace: wjsbdcf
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
