apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: batch-lifecycle
  namespace: batch-lifecycle
spec:
  groups:
    - name: batch-lifecycle
      rules:
        - alert: BatchLifecycleNoLeader
          expr: absent(batchlifecycle_gangs)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No manager is acting, so no job starts and no deadline is enforced.
        - alert: BatchLifecycleStuckStop
          expr: max by (queue) (batchlifecycle_stuck_stops) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: Old pods hold up {{ $value }} gangs of queue {{ $labels.queue }}.
        - alert: BatchLifecycleLongWait
          expr: max by (queue) (batchlifecycle_oldest_wait_seconds) > 2 * 86400
          for: 15m
          labels: {severity: info}
          annotations:
            summary: A gang of queue {{ $labels.queue }} has waited for {{ $value | humanizeDuration }}.
        - alert: BatchLifecycleManyPreemptions
          expr: sum by (queue) (increase(batchlifecycle_preemptions_total[1h])) > 50
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Queue {{ $labels.queue }} lost {{ $value | humanize }} attempts to preemption in an hour.
        - alert: BatchLifecycleRoomTaken
          expr: sum by (queue) (increase(batchlifecycle_requeues_total{reason="NotBound"}[1h])) > 10
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Gangs of queue {{ $labels.queue }} keep losing their planned nodes.
        - alert: BatchLifecycleNodeSetAside
          expr: max by (node) (batchlifecycle_node_set_aside) > 0
          for: 1m
          labels: {severity: warning}
          annotations:
            summary: Jobs fail on node {{ $labels.node }} and run well elsewhere. `kubectl batch nodes {{ $labels.node }}` has the evidence.
        - alert: BatchLifecycleSlowDecisions
          expr: histogram_quantile(0.9, sum by (le) (rate(batchlifecycle_decision_duration_seconds_bucket[10m]))) > 3
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: A tenth of the decisions take over {{ $value | humanizeDuration }}.
        - alert: BatchLifecyclePlannerStuck
          expr: max(batchlifecycle_planner_last_cycle_age_seconds) > 60
          for: 1m
          labels: {severity: critical}
          annotations:
            summary: The planner has not finished a cycle for {{ $value | humanizeDuration }}.
        - alert: BatchLifecycleSweepFailing
          expr: |-
            min by (policy) (batchlifecycle_retention_policy_ready) == 0
            or max by (policy) (batchlifecycle_sweep_last_run_jobs{outcome="Refused"}) > 0
            or time() - max by (policy) (batchlifecycle_sweep_next_run_timestamp_seconds) > 3600
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: RetentionPolicy {{ $labels.policy }} is invalid, refused or overdue.
