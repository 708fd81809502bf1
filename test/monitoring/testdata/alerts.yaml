# For `promtool test rules`. Each alert is quiet just before its time, and then fires. rules.yaml is the spec of manifests/monitoring/alerts.yaml.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'batchlifecycle_gangs{queue="", phase="Queued"}', values: 0x10 stale}
      - {series: 'batchlifecycle_stuck_stops{queue="a"}', values: 0x10 2x30}
      - {series: 'batchlifecycle_oldest_wait_seconds{queue="a"}', values: 172800x10 259200x30}
      - {series: 'batchlifecycle_preemptions_total{queue="a"}', values: 0x70 60x30}
      - {series: 'batchlifecycle_requeues_total{queue="a", reason="NotBound"}', values: 0x70 20x30}
      - {series: 'batchlifecycle_requeues_total{queue="b", reason="Preempted"}', values: 0x70 20x30}
      - {series: 'batchlifecycle_node_set_aside{node="n"}', values: 0x10 1x30}
      - {series: 'batchlifecycle_decision_duration_seconds_bucket{le="1"}', values: 0+1x10 10x30}
      - {series: 'batchlifecycle_decision_duration_seconds_bucket{le="11"}', values: 0+1x10 110+100x30}
      - {series: 'batchlifecycle_decision_duration_seconds_bucket{le="+Inf"}', values: 0+1x10 110+100x30}
      - {series: batchlifecycle_planner_last_cycle_age_seconds, values: 5x10 120x30}
      - {series: 'batchlifecycle_retention_policy_ready{policy="invalid"}', values: 1x70 0x30}
      - {series: 'batchlifecycle_sweep_last_run_jobs{policy="refused", outcome="Refused"}', values: 0x70 3x30}
      - {series: 'batchlifecycle_sweep_next_run_timestamp_seconds{policy="overdue"}', values: 600x100}
    alert_rule_test:
      - {alertname: BatchLifecycleNoLeader, eval_time: 15m}
      - alertname: BatchLifecycleNoLeader
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No manager is acting, so no job starts and no deadline is enforced."}
      - {alertname: BatchLifecycleStuckStop, eval_time: 15m}
      - alertname: BatchLifecycleStuckStop
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, queue: a}
            exp_annotations: {summary: "Old pods hold up 2 gangs of queue a."}
      - {alertname: BatchLifecycleLongWait, eval_time: 25m}
      - alertname: BatchLifecycleLongWait
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: info, queue: a}
            exp_annotations: {summary: "A gang of queue a has waited for 3d 0h 0m 0s."}
      - {alertname: BatchLifecycleManyPreemptions, eval_time: 85m}
      - alertname: BatchLifecycleManyPreemptions
        eval_time: 86m
        exp_alerts:
          - exp_labels: {severity: warning, queue: a}
            exp_annotations: {summary: "Queue a lost 60 attempts to preemption in an hour."}
      - {alertname: BatchLifecycleRoomTaken, eval_time: 85m}
      - alertname: BatchLifecycleRoomTaken
        eval_time: 86m
        exp_alerts:
          - exp_labels: {severity: warning, queue: a}
            exp_annotations: {summary: "Gangs of queue a keep losing their planned nodes."}
      - {alertname: BatchLifecycleNodeSetAside, eval_time: 11m}
      - alertname: BatchLifecycleNodeSetAside
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, node: "n"}
            exp_annotations: {summary: "Jobs fail on node n and run well elsewhere. `kubectl batch nodes n` has the evidence."}
      - {alertname: BatchLifecycleSlowDecisions, eval_time: 25m}
      - alertname: BatchLifecycleSlowDecisions
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "A tenth of the decisions take over 10s."}
      - {alertname: BatchLifecyclePlannerStuck, eval_time: 11m}
      - alertname: BatchLifecyclePlannerStuck
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The planner has not finished a cycle for 2m 0s."}
      - {alertname: BatchLifecycleSweepFailing, eval_time: 85m}
      - alertname: BatchLifecycleSweepFailing
        eval_time: 86m
        exp_alerts:
          - exp_labels: {severity: warning, policy: invalid}
            exp_annotations: {summary: "RetentionPolicy invalid is invalid, refused or overdue."}
          - exp_labels: {severity: warning, policy: refused}
            exp_annotations: {summary: "RetentionPolicy refused is invalid, refused or overdue."}
          - exp_labels: {severity: warning, policy: overdue}
            exp_annotations: {summary: "RetentionPolicy overdue is invalid, refused or overdue."}
