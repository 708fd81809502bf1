# Queues Kubeflow's XGBoostJobs. To install it:
#   batch-lifecycle kind -f examples/kinds/xgboostjob.yaml | kubectl apply --server-side -f -
apiVersion: batchlifecycle.dev/v1
kind: JobKind
metadata:
  name: xgboostjobs.kubeflow.org
spec:
  version: v1
  kind: XGBoostJob
  suspend: spec.runPolicy.suspend
  limits: [activeDeadlineSeconds, backoffLimit, ttlSecondsAfterFinished]
  podSets:
    - each: spec.xgbReplicaSpecs
      template: template
      count: [replicas]
  leader: master
  succeeded: {condition: Succeeded}
  failed: {condition: Failed}
  suspended: {condition: Suspended}
  revivable: true
